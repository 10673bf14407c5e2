// Sends a file's requests to the API server, drops the answers unread, and prints the milliseconds that it took.
// Usage: bare-writes KUBECONFIG CONCURRENCY FILE
import { readFileSync } from "node:fs";
import { finished } from "node:stream/promises";
import { bareApi, type BareRequest } from "../bare-api.ts";

const [kubeconfig = "", concurrency, file = ""] = process.argv.slice(2);
const send = await bareApi(kubeconfig);
const pending = (JSON.parse(readFileSync(file, "utf8")) as BareRequest[]).values();
// A service has connected before its work begins.
await finished((await send({ path: "/version" })).resume());

const startedAt = performance.now();
await Promise.all(
  Array.from({ length: Number(concurrency) }, async () => {
    for (const request of pending) await finished((await send(request)).resume());
  }),
);
process.stdout.write(`${performance.now() - startedAt}\n`);
