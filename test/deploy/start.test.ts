import { afterAll, beforeAll, expect, it } from "vitest";
import { namespace, object } from "../support/objects.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { startApiProxy } from "../support/proxy.ts";

let platform: Platform;
beforeAll(async () => {
  platform = await startPlatform();
  await platform.cluster.apply(namespace("cozy-system"));
  await platform.cluster.create(object("v1", "ConfigMap", "cozy-system", "cozystack-branding"));
  await platform.start("watcher");
});
afterAll(() => platform?.close());

it("the tenant API goes on trying when the API server fails while it registers", async (test) => {
  const failures = [503, 500];
  const proxy = await startApiProxy(platform.sandbox, ({ method, url }) => {
    const status = method === "GET" && url.includes("/apiservices/") ? failures.shift() : undefined;
    return status === undefined ? undefined : { status };
  });
  test.onTestFinished(() => proxy.close());

  const server = await platform.start("tenant-api", ["--tenant-api"], { kubeconfig: proxy.kubeconfig });

  expect(failures).toEqual([]);
  expect(server.logs()).toContainEqual(expect.objectContaining({ type: "Serving", reason: "NotRegistered" }));
  await server.stop();
});

it.for([
  { service: "branding-publisher", flags: [], condition: "SourcesRead", port: "branding" },
  { service: "tenant-api", flags: ["--tenant-api"], condition: "TrustLoaded", port: "api" },
])("$service opens its port only once it can answer", async ({ service, flags, condition, port }, test) => {
  let isForbidden = true;
  const proxy = await startApiProxy(platform.sandbox, ({ url }) =>
    isForbidden && url.includes("/configmaps") ? { status: 403 } : undefined,
  );
  test.onTestFinished(() => proxy.close());
  const server = platform.launch(service, flags, { kubeconfig: proxy.kubeconfig });
  const isOpen = () => server.logs().some((entry) => entry[port]);

  await expect
    .poll(async () => (await server.conditions())[condition])
    .toMatchObject({ status: "False", message: expect.stringContaining("403") });
  expect([isOpen(), (await server.conditions()).Ready?.status]).toEqual([false, "False"]);

  isForbidden = false;
  await server.ready();
  await expect.poll(isOpen).toBe(true);
  await server.stop();
});
