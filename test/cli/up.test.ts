import { afterAll, beforeAll, expect, it } from "vitest";
import { eventually, hearth, startHearth } from "../support/hearth.ts";
import { definition, lineageLabels, namespace, object, pod, release, renderedBy } from "../support/objects.ts";
import { type Platform, startPlatform } from "../support/platform.ts";

let platform: Platform;
beforeAll(async () => void (platform = await startPlatform()));
afterAll(() => platform.close());

it("runs every service with a NATS of its own, and leaves nothing behind", async () => {
  const { cluster, connection } = platform;
  const orders = release("tenant-a", "Postgres", "orders");
  for (const manifest of [namespace("tenant-a"), definition("Postgres"), orders]) await cluster.create(manifest);
  const up = startHearth(["--kubeconfig", connection.kubeconfig, "up", "--register-webhook", "--cluster=prod"], {
    env: { HEARTH_MODE: "enforce" },
  });
  await eventually(() => expect(up.output.stdout).toContain("Hearth is ready, in enforce mode"));
  const env = { HEARTH_NATS_URL: /nats:\/\/\S+/.exec(up.output.stdout)![0], HEARTH_CLUSTER: "prod" };

  expect((await cluster.create(pod("tenant-a", "p", renderedBy(orders)))).metadata.labels).toMatchObject(
    lineageLabels("Postgres", "orders", false),
  );
  await eventually(async () =>
    expect((await hearth(["status", "-o", "json"], { env })).json()).toMatchObject({ cluster: "prod", ready: true }),
  );
  expect(await hearth(["status", "--cluster", "other"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("HEARTH_other does not exist"),
  });

  expect(await up.stop()).toBe(0);
  expect(
    await cluster.list(object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", undefined, "")),
  ).toEqual([]);
  expect(await hearth(["status"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Cannot connect to NATS"),
  });
});

it("makes status a finding once a service has stopped", async () => {
  await (await platform.start("watcher")).stop();
  expect(await hearth(["status", "--nats-url", platform.connection.natsUrl])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/watcher .* False +Stopped/),
  });
});

it("says at once that the API server cannot be reached", async () => {
  await platform.sandbox.apiServer.kill();
  expect(await hearth(["up", "--kubeconfig", platform.connection.kubeconfig])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Cannot reach the API server at ${platform.sandbox.url}`),
  });
});

it.each([
  [["run", "wacher"], /unknown command 'wacher'[^]*watcher/],
  [["up", "--mode", "on"], /--mode: must be one of observe, enforce/],
  [["up", "--kubeconfig", "/nonexistent"], /Cannot read \/nonexistent/],
  [["tail", "--cluster", "a.b"], /--cluster: must be 1 to 63 letters/],
  [["plan"], /--filename: is required/],
])("hearth %j is a usage error", async (args, says) => {
  expect(await hearth(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(says) });
});
