// Labels an object after reading each of its ancestors, with no cache and no rate limit.
// Usage: reading-webhook PORT CERT_FILE KEY_FILE KUBECONFIG METRICS_PORT
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { bareApi } from "../bare-api.ts";
import { serveWebhook } from "../webhook-server.ts";

interface Reference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
}

interface KubeObject {
  readonly kind: string;
  readonly metadata: { readonly labels?: Record<string, string>; readonly ownerReferences?: Reference[] };
}

const [kubeconfig = "", metricsPort] = process.argv.slice(5);
const send = await bareApi(kubeconfig);
let reads = 0;

async function read(namespace: string, { apiVersion, kind, name }: Reference): Promise<KubeObject> {
  reads++;
  const path = `/apis/${apiVersion}/namespaces/${namespace}/${kind.toLowerCase()}s/${name}`;
  return (await json(await send({ path }))) as KubeObject;
}

function parentOf({ metadata }: KubeObject): Reference | undefined {
  const name = metadata.labels?.["helm.toolkit.fluxcd.io/name"];
  const release = name ? { apiVersion: "helm.toolkit.fluxcd.io/v2", kind: "HelmRelease", name } : undefined;
  return metadata.ownerReferences?.[0] ?? release;
}

serveWebhook<KubeObject>(async ({ namespace, object }) => {
  let root = object;
  for (let parent = parentOf(root); parent; parent = parentOf(root)) root = await read(namespace, parent);
  if (root.kind !== "HelmRelease") return {};
  const value = {
    ...object.metadata.labels,
    ...root.metadata.labels,
    "internal.cozystack.io/managed-by-cozystack": "true",
    "internal.cozystack.io/tenantresource": "false",
  };
  const patch = [{ op: "add", path: "/metadata/labels", value }];
  return { patchType: "JSONPatch", patch: Buffer.from(JSON.stringify(patch)).toString("base64") };
});

createServer((_, response) => response.end(`# TYPE api_reads_total counter\napi_reads_total ${reads}\n`)).listen(
  Number(metricsPort),
  "127.0.0.1",
);
