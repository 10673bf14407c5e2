import { randomUUID } from "node:crypto";
import { streamName, subjectFilter } from "@hearth/events";
import { connect, type JetStreamManager } from "nats";
import { namespace } from "../../support/objects.ts";
import { type Benchmark, type Context, type Figures, medianOf } from "../benchmark.ts";
import { realisticPod, runningStatus } from "../pods.ts";
import type { Usage } from "../program.ts";
import { type Rig, startRig } from "../rig.ts";

const PODS_PER_NAMESPACE = 100;
const WRITERS = 16;
const SYNC_MS = 300_000;

export const firstSync: Benchmark<"cpu" | "memory"> = {
  rows: {
    cpu: { name: "First sync, CPU s, against an informer", bound: "at most", target: 0.75 },
    memory: { name: "First sync, peak MB, against an informer", bound: "at most", target: 0.3 },
  },

  async measure(context) {
    const { pods, rounds } = context.quick ? { pods: 2000, rounds: 1 } : { pods: 20_000, rounds: 3 };
    const rig = await startRig(context);
    await createPods(rig, pods, context);
    const connection = await connect({ servers: rig.sandbox.nats.url });
    context.defer(() => connection.close());
    const manager = await connection.jetstreamManager();

    const usages: { hearth: Usage; informer: Usage }[] = [];
    for (let round = 1; round <= rounds; round++) {
      context.progress(`First sync: round ${round} of ${rounds}`);
      usages.push({ hearth: await syncWatcher(rig, manager, pods), informer: await syncInformer(rig, manager, pods) });
    }
    const medians = (field: keyof Usage): Figures =>
      medianOf(usages.map(({ hearth, informer }) => ({ value: hearth[field], baseline: informer[field] })));
    return { cpu: medians("cpuSeconds"), memory: medians("peakMegabytes") };
  },
};

async function createPods({ cluster }: Rig, count: number, { progress }: Context): Promise<void> {
  let next = 0;
  let created = 0;
  let bytes = 0;
  const fillNamespaces = async (): Promise<void> => {
    while (next < count) {
      const first = next;
      next += PODS_PER_NAMESPACE;
      const tenant = `tenant-${first / PODS_PER_NAMESPACE}`;
      await cluster.create(namespace(tenant));
      // The owner is not created, so that both sides have only pods to publish.
      const owner = { apiVersion: "apps/v1", kind: "ReplicaSet", name: "web", uid: randomUUID(), controller: true };
      for (let index = first; index < Math.min(first + PODS_PER_NAMESPACE, count); index++) {
        await cluster.create(realisticPod(tenant, `web-${index}`, { ownerReferences: [owner] }));
        const stored = await cluster.api.request({
          method: "PATCH",
          path: `/api/v1/namespaces/${tenant}/pods/web-${index}/status`,
          query: { fieldManager: "kubelet" },
          contentType: "application/merge-patch+json",
          body: { status: runningStatus(index) },
        });
        bytes += JSON.stringify(stored).length;
        if (++created % 1000 === 0)
          progress(`First sync: created ${created} of ${count} pods, of ${Math.round(bytes / created)} bytes each`);
      }
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, fillNamespaces));
}

async function syncWatcher(rig: Rig, manager: JetStreamManager, pods: number): Promise<Usage> {
  const cluster = "bench";
  const stream = streamName(cluster);
  const filter = subjectFilter({ cluster, topic: "object", group: "", kind: "Pod" });
  const watcher = await rig.service("watcher", "--cluster", cluster);
  await watcher.program.until("publish every pod", () => holds(manager, stream, filter, pods), SYNC_MS);
  await watcher.ready();
  const usage = watcher.program.usage();
  await watcher.program.kill();
  await manager.streams.delete(stream);
  return usage;
}

async function syncInformer(rig: Rig, manager: JetStreamManager, pods: number): Promise<Usage> {
  const stream = "PODS";
  const informer = rig.baseline("informer", rig.sandbox.kubeconfig, rig.sandbox.nats.url, stream, "pods");
  await informer.until("publish every pod", () => holds(manager, stream, "pods.>", pods), SYNC_MS);
  const usage = informer.usage();
  await informer.kill();
  await manager.streams.delete(stream);
  return usage;
}

/** Whether the stream has `count` different subjects that match `filter`. */
async function holds({ streams }: JetStreamManager, stream: string, filter: string, count: number): Promise<boolean> {
  // Listing subjects is heavy on the server, so it waits until there can be enough.
  const info = await streams.info(stream);
  if (info.state.messages < count) return false;
  const { state } = await streams.info(stream, { subjects_filter: filter });
  return Object.keys(state.subjects ?? {}).length === count;
}
