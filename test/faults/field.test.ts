import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@hearth/sandbox";
import { expect, it, type TestContext } from "vitest";
import { release, renderedBy, secret, VISIBLE } from "../support/objects.ts";
import type { ServiceName } from "../support/product.ts";
import { checkAll } from "./checks.ts";
import { addNamespaces, brandingSource, definitionShowing, secretOf } from "./churn.ts";
import { deleteConsumers, restoreUnderNewReaders } from "./faults.ts";
import { Random } from "./random.ts";
import { connectionsOf, forceReconnects } from "./reconnects.ts";
import { type Scene, startScene } from "./scene.ts";
import { whileFrozen, whileKilled } from "./signals.ts";
import type { StageOptions } from "./stage.ts";

const WRITERS: ServiceName[] = ["lineage-labeller", "dashboard-materializer", "branding-publisher"];
/** Open watches of three kinds, the API server's own included. */
const WATCHES = /^apiserver_longrunning_requests\{.*resource="(?:pods|secrets|helmreleases)".*"WATCH".* (\d+)$/gm;
const SLOW = { timeout: 600_000 };
const PATIENT = { timeout: 120_000, interval: 250 };

async function start({ onTestFinished }: TestContext, options: StageOptions, ...more: ServiceName[]) {
  const scene = await startScene(options, (cleanUp) =>
    onTestFinished(async () => {
      await cleanUp();
    }),
  );
  await scene.stage.run("watcher", ...WRITERS, ...more);
  return scene;
}

async function problems({ stage, witness }: Scene) {
  return (await checkAll(stage, witness, 240_000)).flatMap((result) => result.problems);
}

it(
  "keeps its sockets and watches through an outage with 1,000 namespaces, and 1,000 reconnects",
  SLOW,
  async (test) => {
    const scene = await start(test, { natsNodes: 1 });
    const { stage, whileChurning } = scene;
    const watcher = stage.replicasOf("watcher")[0]!;
    const watches = async () =>
      [...String(await stage.cluster.api.request({ path: "/metrics", accept: "text/plain" })).matchAll(WATCHES)].reduce(
        (sum, [, count]) => sum + Number(count),
        0,
      );
    // A watch opens just after its kind is ready, and is closed for a moment at each renewal.
    let before = 0;
    for (let sample = 0; sample < 10; sample++, await sleep(400)) before = Math.max(before, await watches());

    await whileChurning(new Random(1), async () => {
      await whileKilled(stage.nats.nodes, async () => {
        await addNamespaces(stage, 1000);
        await expect.poll(async () => (await stage.unready()).length, PATIENT).toBe(stage.processes.length);
        await expect.poll(watches, PATIENT).toBe(before - 3);
      });
      await stage.untilReady();
      await expect.poll(watches, PATIENT).toBe(before);
      await forceReconnects(watcher, 1000);
    });

    expect(await problems(scene)).toEqual([]);
    await expect.poll(watches, PATIENT).toBe(before);
    // A watch and an idle connection for each of the 25 kinds, and a few more for discovery and NATS.
    await expect.poll(() => connectionsOf(watcher).open, PATIENT).toBeLessThan(60);
  },
);

it("prunes nothing and brings no revoked Secret back from an older store, or an empty one", SLOW, async (test) => {
  const scene = await start(test, { natsNodes: 1 }, "tenant-api");
  const { stage, witness } = scene;
  const { cluster } = stage;
  const app = release("tenant-a", "Postgres", "one");
  const [revoked, branding] = [secretOf(app, "user"), brandingSource("tenant-a", "A")];
  const kafka = definitionShowing("Kafka", ["user"]);
  await witness.askAsTenant("tenant-a");
  await cluster.create(branding);
  expect(await problems(scene)).toEqual([]);

  // The backup allows the Secret, and lacks a definition and a branding source but has what was made from them.
  await whileFrozen(
    [...stage.replicasOf("dashboard-materializer"), ...stage.replicasOf("branding-publisher")],
    async () => {
      await whileKilled(stage.replicasOf("watcher"), async () => {
        for (const each of [kafka, branding]) await witness.write("delete", each);
      });
      await expect.poll(() => stage.replicasOf("watcher")[0]!.whyUnready(), PATIENT).toBeUndefined();
      await stage.nats.backUp();
      for (const each of [kafka, branding]) await cluster.create(each);
      await Promise.all(WRITERS.slice(1).flatMap((service) => stage.replicasOf(service).map((each) => each.kill())));
    },
  );
  await cluster.patch(definitionShowing("Postgres", []), definitionShowing("Postgres", []));
  await expect.poll(async () => (await cluster.labels(revoked))[VISIBLE], PATIENT).toBe("false");
  const revokedAt = await witness.history.latestRevision();

  await restoreUnderNewReaders(stage, async () => {
    // On a machine so slow that the backup's checkpoints expire first, the readers never trust it.
    const readers = stage.processes.filter(({ spec }) => spec.service !== "watcher");
    await waitUntil(
      async () => (await Promise.all(readers.map((each) => each.whyUnready()))).every((why) => !why),
      60_000,
    );
    await witness.write("patch", revoked, { metadata: { labels: { touched: "yes" } } });
    await sleep(2000);
  });
  expect(await problems(scene)).toEqual([]);
  await stage.nats.wipe();
  expect(await problems(scene)).toEqual([]);

  const since = [...witness.history.objects.values()].flat().filter(({ revision }) => revision > revokedAt);
  expect(since.filter(({ isDeletion }) => isDeletion)).toEqual([]);
  const shown = since.filter(({ object }) => object.metadata.name === revoked.metadata.name);
  expect(new Set(shown.map(({ object }) => object.metadata.labels?.[VISIBLE]))).toEqual(new Set(["false"]));
});

it(
  "is unready and then resumes when each NATS node is killed in turn, and its consumers are deleted",
  SLOW,
  async (test) => {
    const scene = await start(test, { natsNodes: 3 });
    const { stage, whileChurning } = scene;
    await stage.nats.writeBallast(48 * 2 ** 20);
    const timesUnready = (service: ServiceName) =>
      stage.replicasOf(service)[0]!.log().split('"type":"Ready","status":"False"').length - 1;
    const expectUnready = async (services: ServiceName[], during: () => Promise<unknown>) => {
      const before = services.map(timesUnready);
      const undisturbed = () => services.filter((service, i) => timesUnready(service) === before[i]);
      // With a node still rejoining, a request to delete a consumer may go unanswered.
      for (let attempt = 0; attempt < 3 && undisturbed().length > 0; attempt++) {
        await during();
        await waitUntil(async () => undisturbed().length === 0, 15_000);
      }
      expect(undisturbed()).toEqual([]);
    };
    const app = release("tenant-a", "Postgres", "lasting");
    await stage.cluster.create(app);

    await whileChurning(new Random(2), async () => {
      // Each service is connected to one of them.
      await expectUnready(["watcher", ...WRITERS], async () => {
        for (const node of stage.nats.nodes) {
          await whileKilled([node], () => sleep(1000));
          await stage.untilReady();
        }
      });
      await expectUnready(WRITERS, () => deleteConsumers(stage));
    });
    await stage.cluster.create(secret("tenant-a", "last", renderedBy(app)));

    expect(await problems(scene)).toEqual([]);
  },
);
