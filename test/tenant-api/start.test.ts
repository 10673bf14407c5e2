import { expect, it } from "vitest";
import { startPlatform } from "../support/platform.ts";
import { startApiProxy } from "../support/proxy.ts";

it("goes on trying when the API server fails while it registers", async (test) => {
  const platform = await startPlatform();
  test.onTestFinished(() => platform.close());
  const failures = [503, 500];
  const proxy = await startApiProxy(platform.sandbox, ({ method, url }) => {
    const status = method === "GET" && url.includes("/apiservices/") ? failures.shift() : undefined;
    return status === undefined ? undefined : { status };
  });
  test.onTestFinished(() => proxy.close());

  const server = await platform.start("tenant-api", ["--tenant-api"], { kubeconfig: proxy.kubeconfig });

  expect(failures).toEqual([]);
  expect(server.logs()).toContainEqual(expect.objectContaining({ type: "Serving", reason: "NotRegistered" }));
});
