import { refreshOf } from "@hearth/bus";
import { connect } from "nats";
import { afterAll, beforeAll, expect, it } from "vitest";
import { whileFrozen } from "../faults/signals.ts";
import type { Json } from "../support/cluster.ts";
import { eventually, type HearthProcess } from "../support/hearth.ts";
import { readStream } from "../support/log.ts";
import { definition, namespace, release, renderedBy, secret, VISIBLE } from "../support/objects.ts";
import { type Platform, startPlatform } from "../support/platform.ts";

const NS = "tenant-a";
const orders = release(NS, "Postgres", "orders");
const credentials = secret(NS, "postgres-orders-credentials", renderedBy(orders));

let platform: Platform;
let watcher: HearthProcess;
let labeller: HearthProcess;

beforeAll(async () => {
  platform = await startPlatform();
  for (const manifest of [namespace(NS), definition("Postgres"), orders, credentials])
    await platform.cluster.create(manifest);
  watcher = await platform.start("watcher");
  labeller = await platform.start("lineage-labeller", ["--mode=enforce"]);
  await expectVisible("true");
});
afterAll(() => platform.close());

const expectVisible = (value: string) =>
  eventually(async () => expect((await platform.cluster.labels(credentials))[VISIBLE]).toBe(value));
const lastOn = async (subject: string) =>
  (await readStream(platform.connection.natsUrl)).findLast((stored) => stored.subject.includes(subject))!;
const reads = (kind: string) => labeller.metric("hearth_lineage_api_reads_total", `kind="${kind}`);
const untilIdle = () => expect.poll(() => labeller.metric("hearth_queue_depth")).toBe(0);
const untilLogged = ({ kind, metadata }: Json) =>
  expect
    .poll(async () => (await platform.events("hearth.object.")).findLast((event) => event.kind === kind))
    .toMatchObject({ data: { object: { metadata: { resourceVersion: metadata.resourceVersion } } } });

function allow(isAllowed: boolean) {
  return platform.cluster.patch(definition("Postgres"), { spec: { secrets: { include: isAllowed ? [{}] : [] } } });
}

async function hide() {
  await allow(false);
  await expectVisible("false");
  await untilLogged(await platform.cluster.get(credentials));
}

async function publish(subject: string, event: object) {
  const connection = await connect({ servers: platform.connection.natsUrl });
  await connection.jetstream().publish(subject, JSON.stringify(event));
  await connection.close();
}

it("completes a reveal although the object is refreshed on the log while the API server confirms it", async () => {
  await hide();
  process.kill(labeller.pid, "SIGSTOP");
  await untilLogged(await allow(true));
  const { subject, event } = await lastOn(`.object.${NS}._.Secret.`);

  await whileFrozen([platform.sandbox.apiServer], async () => {
    process.kill(labeller.pid, "SIGCONT");
    await expect.poll(() => labeller.metric("hearth_queue_depth")).toBe(1);
    await publish(subject, refreshOf(event));
    // The labeller reads in order, so it has the refresh once it has skipped this.
    await publish("hearth.v1.default.object._._.Marker.marker", { type: "hearth.object.created" });
    await expect.poll(() => labeller.metric("hearth_malformed_messages_total")).toBe(1);
  });

  await expectVisible("true");
});

it("judges again after the API server contradicted the view, although the view never sees why", async () => {
  await hide();
  await untilIdle();
  const before = await reads("HelmRelease");
  process.kill(labeller.pid, "SIGSTOP");
  await untilLogged(await allow(true));
  await watcher.kill();
  await allow(false);
  process.kill(labeller.pid, "SIGCONT");
  await expect.poll(() => reads("HelmRelease")).toBeGreaterThan(before);
  await untilIdle();
  await expectVisible("false");

  await allow(true);
  watcher = await platform.start("watcher");

  await expectVisible("true");
});

it("does not release an object that another replica has attributed before this one's view has it", async () => {
  await watcher.kill();
  const { metadata } = await platform.cluster.create(secret(NS, "newcomer", renderedBy(orders)));
  const { subject, event } = await lastOn(`.lineage.${NS}._.Secret.`);
  const object = { ...event.data.object, name: metadata.name, uid: metadata.uid };
  const story = async () =>
    (await platform.events("hearth.lineage.")).filter(({ name }) => name === "newcomer").map(({ type }) => type);
  const before = await reads("Secret");

  await publish(subject.replace(credentials.metadata.name, "newcomer"), {
    ...event,
    name: "newcomer",
    data: { ...event.data, object },
  });
  await expect.poll(async () => (await reads("Secret")) > before || (await story()).length > 1).toBe(true);
  watcher = await platform.start("watcher");

  await expect.poll(() => platform.cluster.labels(secret(NS, "newcomer"))).toHaveProperty([VISIBLE]);
  expect(await story()).not.toContain("hearth.lineage.released");
});
