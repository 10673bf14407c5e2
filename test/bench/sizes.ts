import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "./benchmark.ts";
import { LargeCluster } from "./large-cluster.ts";
import { usageOf } from "./program.ts";
import { metric } from "./rig.ts";

export const SIZES = { full: [15_000, 50_000, 100_000, 150_000], quick: [3000, 10_000, 20_000] } as const;
const FOLLOWERS = ["dashboard-materializer", "branding-publisher", "ovn-plunger"];
const START_LIMIT_MS = 300_000;
const ROLLOUTS = 1000;
const DELETING_MS = 2000;

/** What one cluster of a given size costs. Memory is the peak, in MB. */
export interface Cost {
  readonly objects: number;
  readonly readySeconds: number;
  /** Until the labeller had also judged every object. */
  readonly judgedSeconds: number;
  readonly parseSeconds: number;
  readonly changeMicroseconds: number;
  readonly labeller: number;
  readonly watcher: number;
  /** The largest of the other services that follow the log. */
  readonly follower: number;
  readonly nats: number;
  readonly stateMegabytes: number;
}

export async function costAt(objects: number, context: Context): Promise<Cost> {
  const { cluster, firstPeakMegabytes } = await LargeCluster.start(objects, context);
  const { rig, log } = cluster;
  const stateMegabytes = (await log.size()).megabytes;
  const parseSeconds = await cluster.timeBareRead();
  const labeller = await cluster.startLabeller();
  await cluster.costOfChange(labeller, ROLLOUTS);
  const changeMicroseconds = await cluster.costOfChange(labeller, ROLLOUTS);
  const labellerPeak = Math.max(firstPeakMegabytes, labeller.program.usage().peakMegabytes);
  await labeller.program.kill();

  const followers = await Promise.all(
    FOLLOWERS.map(async (name) => {
      const { program, health } = await rig.service(name);
      const hasRead = async (): Promise<boolean> => (await metric(health, "hearth_condition", '"LogFollowed"')) === 1;
      await program.until("read the log", hasRead, START_LIMIT_MS);
      const { peakMegabytes } = program.usage();
      await program.kill();
      return peakMegabytes;
    }),
  );

  return {
    objects,
    readySeconds: labeller.readySeconds,
    judgedSeconds: labeller.judgedSeconds,
    parseSeconds,
    changeMicroseconds,
    labeller: labellerPeak,
    follower: Math.max(...followers),
    watcher: await watcherPeak(cluster),
    nats: usageOf(rig.sandbox.nats.pid).peakMegabytes,
    stateMegabytes,
  };
}

/** A watcher takes the log over, and so remembers every object. The API server has none, so it begins to delete them. */
async function watcherPeak({ rig, log }: LargeCluster): Promise<number> {
  log.stopCheckpoints();
  const { program, health } = await rig.service("watcher");
  const isDeleting = async (): Promise<boolean> => (await metric(health, "hearth_watcher_events_total", "deleted")) > 0;
  await program.until("take the log over", isDeleting, START_LIMIT_MS);
  await sleep(DELETING_MS);
  return program.usage().peakMegabytes;
}
