// Adds the same five labels to every object, and decides nothing: what the API server charges for any patch.
// Usage: patching-webhook PORT CERT_FILE KEY_FILE LABELS_AS_JSON
import { serveWebhook } from "../webhook-server.ts";

const labels = JSON.parse(process.argv[5] ?? "") as Record<string, string>;
const patch = Object.entries(labels).map(([key, value]) => ({
  op: "add",
  path: `/metadata/labels/${key.replaceAll("/", "~1")}`,
  value,
}));
const answer = { patchType: "JSONPatch", patch: btoa(JSON.stringify(patch)) };

serveWebhook(() => answer);
