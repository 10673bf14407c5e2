import { setTimeout as sleep } from "node:timers/promises";
import { subjectFilter } from "@hearth/events";
import { CLUSTER, STREAM } from "../support/product.ts";
import type { Context } from "./benchmark.ts";
import { GeneratedLog } from "./generated-log.ts";
import { metric, type Rig, type RunningService, startRig } from "./rig.ts";
import { LABELLED_PER_TENANT, OBJECTS_PER_TENANT, PODS_PER_TENANT, stored, Tenant } from "./tenants.ts";

const START_LIMIT_MS = 300_000;
const ROLLOUTS_PER_SECOND = 200;
/** A pod is created, changes twice and is deleted; then its release changes. */
const CHANGES_PER_ROLLOUT = 5;

export interface Start extends RunningService {
  readonly readySeconds: number;
  /** Until it had also judged every object. */
  readonly judgedSeconds: number;
}

/** A generated cluster's log, on which a labeller has already run once, as on any cluster after its first day. */
export class LargeCluster {
  readonly rig: Rig;
  readonly log: GeneratedLog;
  readonly #tenants: number;
  #rollouts = 0;

  private constructor(rig: Rig, log: GeneratedLog, tenants: number) {
    this.rig = rig;
    this.log = log;
    this.#tenants = tenants;
  }

  /** Also gives the peak memory of that first run, which publishes an attribution for every object. */
  static async start(
    objects: number,
    context: Context,
  ): Promise<{ cluster: LargeCluster; firstPeakMegabytes: number }> {
    const tenants = Math.ceil(objects / OBJECTS_PER_TENANT);
    context.progress(`Generating ${objects} objects in ${tenants} namespaces`);
    const rig = await startRig(context);
    const cluster = new LargeCluster(rig, await GeneratedLog.start(rig, tenants, context), tenants);
    const { program, judgedSeconds } = await cluster.startLabeller();
    const subjects = tenants * (OBJECTS_PER_TENANT + LABELLED_PER_TENANT);
    await program.until("publish every attribution", async () => (await cluster.log.size()).subjects >= subjects);
    const { peakMegabytes } = program.usage();
    context.progress(`The labeller's first run took ${judgedSeconds.toFixed(1)} s and ${Math.round(peakMegabytes)} MB`);
    await program.stop();
    return { cluster, firstPeakMegabytes: peakMegabytes };
  }

  async startLabeller(): Promise<Start> {
    const labeller = await this.rig.service("lineage-labeller", "--mode=enforce", "--lease-namespace=default");
    const { program, health } = labeller;
    const elapsed = (): number => (performance.now() - program.startedAt) / 1000;
    // From its log, since answering a probe twenty times a second is work that the baseline does not have.
    const isReady = async (): Promise<boolean> => (await program.output()).includes('"type":"Ready","status":"True"');
    await program.until("be ready", isReady, START_LIMIT_MS);
    const readySeconds = elapsed();
    await program.until(
      "judge every object",
      async () =>
        (await metric(health, "hearth_lineage_evaluations_total")) >= this.#tenants * LABELLED_PER_TENANT &&
        (await metric(health, "hearth_queue_depth")) === 0,
      START_LIMIT_MS,
    );
    return { ...labeller, readySeconds, judgedSeconds: elapsed() };
  }

  /** The seconds that a separate program needs to read and parse what a labeller starts from. */
  async timeBareRead(): Promise<number> {
    const { subjects } = await this.log.size();
    const reader = this.rig.baseline("read-state", this.rig.sandbox.nats.url, STREAM);
    const read = await reader.result(START_LIMIT_MS);
    const seconds = (performance.now() - reader.startedAt) / 1000;
    if (read !== subjects) throw new Error(`The baseline read ${String(read)} of ${subjects} subjects`);
    return seconds;
  }

  /** The labeller's CPU time for each change, in microseconds, at 1,000 changes a second all over the cluster. */
  async costOfChange({ program }: RunningService, rollouts: number): Promise<number> {
    const { watcher, send, connection } = this.log;
    const filter = subjectFilter({ cluster: CLUSTER, topic: "lineage" });
    const announcements = connection.subscribe(filter, { max: 2 * rollouts, callback: () => undefined });
    const before = program.usage().cpuSeconds;
    const startedAt = performance.now();
    for (let done = 0; done < rollouts; done++) {
      const serial = PODS_PER_TENANT + this.#rollouts++;
      // A prime stride visits the tenants in no order that a cache could use.
      const tenant = new Tenant((serial * 7919) % this.#tenants);
      const pod = tenant.pod(serial);
      send(watcher.put({ ...pod, status: { phase: "Pending" } }));
      send(watcher.put(stored({ ...tenant.release, spec: { chartRef: { name: `revision-${serial}` } } })));
      await sleep(Math.max(startedAt + (1000 * (done + 1)) / ROLLOUTS_PER_SECOND - performance.now(), 0));
      send(watcher.put(pod));
      send(watcher.put({ ...pod, metadata: { ...pod.metadata, deletionTimestamp: new Date().toISOString() } }));
      send(watcher.remove(pod));
    }
    await program.until("attribute and release every pod", async () => announcements.getReceived() >= 2 * rollouts);
    return (1e6 * (program.usage().cpuSeconds - before)) / (rollouts * CHANGES_PER_ROLLOUT);
  }
}
