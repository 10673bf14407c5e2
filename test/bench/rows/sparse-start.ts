import { setTimeout as sleep } from "node:timers/promises";
import { envelope, streamSubjects, subjectOf } from "@hearth/events";
import { Stage } from "../../faults/stage.ts";
import { CLUSTER, STREAM } from "../../support/product.ts";
import type { Benchmark } from "../benchmark.ts";

const REPLICAS = 3;
const BATCH = 1000;
/** For each batch of objects that never change again, this many of changes to the same few. */
const BUSY_BATCHES = 3;
const START_LIMIT_MS = 120_000;

function change(name: string, version: number): [subject: string, payload: string] {
  const metadata = { namespace: "load", name, uid: name, resourceVersion: `${version}` };
  return [
    subjectOf({ cluster: CLUSTER, topic: "object", namespace: "load", group: "", kind: "Secret", name }),
    JSON.stringify({
      ...envelope({ cluster: CLUSTER, service: "watcher" }, "hearth.object.updated"),
      data: { object: { apiVersion: "v1", kind: "Secret", metadata } },
    }),
  ];
}

export const sparseStart: Benchmark<"wait"> = {
  rows: {
    wait: {
      name: "Three cold starts on a sparse log, longest publish ms, beside none",
      bound: "value at most",
      target: 1000,
    },
  },

  async measure({ quick, progress, defer }) {
    const stage = await Stage.start({ natsNodes: 1, replicas: REPLICAS }, defer);
    const connection = await stage.nats.connect();
    defer(() => connection.close());
    await (await connection.jetstreamManager()).streams.add({ name: STREAM, subjects: [streamSubjects(CLUSTER)] });
    const jetstream = connection.jetstream({ timeout: START_LIMIT_MS });
    const objects = quick ? 20_000 : 150_000;
    progress(`Three cold starts: writing ${objects * (1 + BUSY_BATCHES)} messages`);
    for (let batch = 0; batch < (objects / BATCH) * (1 + BUSY_BATCHES); batch++) {
      const prefix = batch % (1 + BUSY_BATCHES) === 0 ? `quiet-${batch}` : "busy";
      await Promise.all(Array.from({ length: BATCH }, (_, i) => jetstream.publish(...change(`${prefix}-${i}`, batch))));
    }

    const longestPublish = async (isOver: (elapsedMs: number) => boolean): Promise<number> => {
      let longest = 0;
      for (const startedAt = Date.now(); !isOver(Date.now() - startedAt); await sleep(10)) {
        if (Date.now() - startedAt > START_LIMIT_MS) throw new Error("The labellers did not read the log in time");
        const sentAt = performance.now();
        await jetstream.publish(...change("live", Date.now()));
        longest = Math.max(longest, performance.now() - sentAt);
      }
      return longest;
    };
    const baseline = await longestPublish((elapsedMs) => elapsedMs > 2000);
    for (let index = 0; index < REPLICAS; index++) await stage.launch("lineage-labeller");
    const haveRead = (): boolean =>
      stage.processes.every((replica) =>
        ["LogFollowed", "Publishing", "LeaseHeld"].every((type) =>
          replica.log().includes(`"type":"${type}","status":"True"`),
        ),
      );
    return { wait: { value: await longestPublish(haveRead), baseline } };
  },
};
