import { connectKube, type KubeApi } from "@hearth/kube";
import {
  customResourceDefinition,
  installCrds,
  type Samples,
  type Sandbox,
  seedSamples,
  startSandbox,
} from "@hearth/sandbox";
import { afterAll, beforeAll, expect, it } from "vitest";

let sandbox: Sandbox;
let api: KubeApi;
let samples: Samples;
beforeAll(async () => {
  sandbox = await startSandbox({ nats: false });
  api = connectKube({ kubeconfig: sandbox.kubeconfig });
  samples = await seedSamples(sandbox.kubeconfig);
});
afterAll(async () => {
  api.close();
  await sandbox.close();
});

interface Metadata {
  name: string;
  namespace?: string;
  resourceVersion: string;
  labels: Record<string, string>;
}

async function list(path: string): Promise<Metadata[]> {
  const { items } = (await api.request({ path })) as { items: { metadata: Metadata }[] };
  return items.map(({ metadata }) => metadata);
}

async function names(plural: string, namespace = samples.namespace): Promise<string[]> {
  return (await list(`/api/v1/namespaces/${namespace}/${plural}`)).map(({ name }) => name);
}

it("gives names that exist, with pods and claims made by the real controllers", async () => {
  expect(await names("secrets")).toEqual(expect.arrayContaining([samples.visibleSecret, samples.hiddenSecret]));
  await expect.poll(() => names("pods")).toHaveLength(5);
  expect(await names("pods")).toContain(samples.pod);
  expect(await names("persistentvolumeclaims")).toEqual(["data-postgres-orders-0", "data-postgres-orders-1"]);
});

it("labels what Flux would have rendered with a release that exists", async () => {
  const releases = await list("/apis/helm.toolkit.fluxcd.io/v2/helmreleases");
  const paths = ["namespaces", "secrets", "services"].map((plural) => `/api/v1/${plural}`);
  const objects = (await Promise.all([...paths, "/apis/networking.k8s.io/v1/ingresses"].map(list))).flat();
  const claimed = objects
    .filter(({ name, namespace = name }) => namespace.startsWith("tenant-"))
    .map(({ labels }) => `${labels["helm.toolkit.fluxcd.io/namespace"]}/${labels["helm.toolkit.fluxcd.io/name"]}`);
  expect(new Set(claimed)).toEqual(new Set(releases.map(({ namespace, name }) => `${namespace}/${name}`)));
  expect(releases).toHaveLength(8);
});

it("changes no release, definition or Secret when it is repeated", async () => {
  const paths = [
    "/apis/helm.toolkit.fluxcd.io/v2/helmreleases",
    "/apis/cozystack.io/v1alpha1/applicationdefinitions",
    "/api/v1/secrets",
  ];
  const before = await Promise.all(paths.map(list));
  await installCrds(sandbox.kubeconfig);
  await seedSamples(sandbox.kubeconfig);
  expect(await Promise.all(paths.map(list))).toEqual(before);
});

it("serves another CRD by the time it returns", async () => {
  const kind = { group: "test.example", version: "v1", kind: "Widget", plural: "widgets", namespaced: false };
  await installCrds(sandbox.kubeconfig, [customResourceDefinition(kind)]);
  const widget = { apiVersion: "test.example/v1", kind: "Widget", metadata: { name: "one" }, spec: { any: ["thing"] } };
  expect(await api.apply(widget, "test")).toMatchObject(widget);
});

it("finishes deleting a namespace that has pods and claims", async () => {
  await expect.poll(() => names("persistentvolumeclaims", "tenant-birch")).toHaveLength(1);
  await api.request({ method: "DELETE", path: "/api/v1/namespaces/tenant-birch" });
  await expect
    .poll(async () => (await list("/api/v1/namespaces")).map(({ name }) => name))
    .not.toContain("tenant-birch");
});
