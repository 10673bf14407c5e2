import { setTimeout as sleep } from "node:timers/promises";
import { connectBus, follow } from "@hearth/bus";
import { streamName, subjectFilter } from "@hearth/events";
import { connect } from "nats";
import { fillLog } from "../../support/full-log.ts";
import { namespace, secret } from "../../support/objects.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { startRig } from "../rig.ts";

const cluster = "default";
const REPLAYS = 5;
const PHASE_MS = 3000;
const STALL_LIMIT_MS = 30_000;

export const replayLoad: Benchmark<"median" | "stall"> = {
  rows: {
    median: { name: "Five replays, median live ms, against none", bound: "at most", target: 2 },
    stall: { name: "Five replays and their kill, longest live ms, beside none", bound: "value at most", target: 1000 },
  },

  async measure(context) {
    const rig = await startRig(context);
    const { url } = rig.sandbox.nats;
    const connection = await connect({ servers: url });
    context.defer(() => connection.close());
    context.progress("Five replays: filling the log");
    await fillLog(connection, cluster, (context.quick ? 64 : 256) * 2 ** 20);
    await rig.cluster.create(namespace("live"));
    await (await rig.service("watcher")).ready();

    const bus = await connectBus({ url, cluster });
    context.defer(() => bus.close());
    const filter = subjectFilter({ cluster, topic: "object", namespace: "live", kind: "Secret" });
    const live = follow(bus, { filter, from: "state", signal: bus.signal });
    await live.next();
    let created = 0;
    /** From asking the API server for a Secret to a follower's having its event. */
    const probe = async (): Promise<number> => {
      const name = `probe-${created++}`;
      const deadline = setTimeout(() => void bus.close(), STALL_LIMIT_MS).unref();
      const startedAt = performance.now();
      await rig.cluster.create(secret("live", name));
      for (let item = await live.next(); !item.done; item = await live.next()) {
        if (item.value.type !== "messages" || !item.value.messages.some(({ subject }) => subject.endsWith(name)))
          continue;
        clearTimeout(deadline);
        return performance.now() - startedAt;
      }
      throw new Error(`A live change took over ${STALL_LIMIT_MS / 1000} s to arrive`);
    };
    const sample = async (): Promise<number[]> => {
      const samples: number[] = [];
      for (const until = Date.now() + PHASE_MS; Date.now() < until; await sleep(20)) samples.push(await probe());
      return samples;
    };
    await sample();
    const alone = await sample();

    const { streams } = await connection.jetstreamManager();
    const consumers = async (): Promise<number> => (await streams.info(streamName(cluster))).state.consumer_count;
    const before = await consumers();
    const replays = Array.from({ length: REPLAYS }, () => rig.command("replay", "--nats-url", url));
    const starting = await sample();
    for (const replay of replays)
      await replay.until("read the log", async () => (await consumers()) >= before + REPLAYS);
    const reading = await sample();
    for (const replay of replays) await replay.until("be still reading", async () => true);
    const [killed] = await Promise.all([sample(), ...replays.map((replay) => replay.kill())]);
    return {
      median: { value: percentile(reading, 50), baseline: percentile(alone, 50) },
      stall: { value: Math.max(...starting, ...reading, ...killed), baseline: Math.max(...alone) },
    };
  },
};
