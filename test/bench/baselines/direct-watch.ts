// Watches a namespace's pods, and prints when each change arrived.
// Usage: direct-watch KUBECONFIG NAMESPACE RESOURCE_VERSION COUNT
import { createInterface } from "node:readline";
import { arrivals } from "../arrivals.ts";
import { bareApi } from "../bare-api.ts";

const [kubeconfig = "", namespace, resourceVersion, count] = process.argv.slice(2);
const send = await bareApi(kubeconfig);
const input = await send({ path: `/api/v1/namespaces/${namespace}/pods?watch=1&resourceVersion=${resourceVersion}` });
const arrived = arrivals(Number(count));
createInterface({ input }).on("line", (line) => arrived(JSON.parse(line) as Parameters<typeof arrived>[0]));
