// Usage: idle-webhook PORT CERT_FILE KEY_FILE
import { serveWebhook } from "../webhook-server.ts";

serveWebhook(() => ({}));
