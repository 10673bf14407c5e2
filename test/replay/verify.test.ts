import { afterAll, beforeAll, expect, it } from "vitest";
import type { Json } from "../support/cluster.ts";
import { busFlags, hearth } from "../support/hearth.ts";
import { namespace, pod } from "../support/objects.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { type ApiProxy, startApiProxy } from "../support/proxy.ts";

let platform: Platform;
let proxy: ApiProxy;
let isHiding = false;
beforeAll(async () => {
  platform = await startPlatform();
  // A watch that ends in order and says nothing, as through a faulty proxy.
  proxy = await startApiProxy(platform.sandbox, ({ url }) =>
    isHiding && url.startsWith("/api/v1/pods?watch") ? { status: 200, body: "" } : undefined,
  );
  await platform.cluster.create(namespace("a"));
  for (const name of ["changed-1", "changed-2", "deleted-1", "deleted-2", "untouched"])
    await platform.cluster.create(pod("a", name));
});
afterAll(async () => {
  await proxy.close();
  await platform.close();
});

const verify = () =>
  hearth(["verify", "-o", "json", "--kubeconfig", platform.connection.kubeconfig, ...busFlags(platform.connection)]);

it("reports exactly the 7 changes that were hidden from the watch, and the watcher repairs and counts them", async () => {
  const { cluster } = platform;
  isHiding = true;
  const watcher = platform.launch("watcher", ["--verify-interval=12s"], { kubeconfig: proxy.kubeconfig });
  await expect
    .poll(async () =>
      (await platform.events("hearth.watch.checkpoint").catch(() => [])).some(({ data }) => data.kind === "Pod"),
    )
    .toBe(true);
  await expect.poll(async () => (await watcher.conditions()).KindsSynced?.reason).toMatch(/Watching|Failing/);
  process.kill(watcher.pid, "SIGSTOP");
  for (const i of [1, 2])
    await Promise.all([
      cluster.patch(pod("a", `changed-${i}`), { metadata: { labels: { a: "b" } } }),
      cluster.delete(pod("a", `deleted-${i}`)),
    ]);
  for (const i of [1, 2, 3]) await cluster.create(pod("a", `created-${i}`));

  const found = await verify();
  process.kill(watcher.pid, "SIGCONT");

  const pods = (result: Json) => result.json().differences.filter(({ kind }: Json) => kind === "Pod");
  expect([found.code, pods(found).map(({ problem, name }: Json) => `${problem} ${name}`)]).toEqual([
    1,
    [
      "stale changed-1",
      "stale changed-2",
      "missing created-1",
      "missing created-2",
      "missing created-3",
      "extra deleted-1",
      "extra deleted-2",
    ],
  ]);
  await expect.poll(() => watcher.metric("hearth_watcher_missed_total")).toBe(7);
  await expect
    .poll(
      async () =>
        (await platform.events("hearth.object.")).filter(({ recovered, kind }) => recovered && kind === "Pod").length,
    )
    .toBe(7);
  expect((await verify()).json().differences).toEqual([]);
});
