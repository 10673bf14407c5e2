import { setTimeout as sleep } from "node:timers/promises";
import { subjectFilter } from "@hearth/events";
import { z } from "zod";
import { namespace, pod } from "../../support/objects.ts";
import { CLUSTER, STREAM } from "../../support/product.ts";
import { sharedNow } from "../arrivals.ts";
import { type Benchmark, forEachOf, percentile } from "../benchmark.ts";
import { startRig } from "../rig.ts";

const PER_SECOND = 200;
const PODS = 200;
const TENANT = "tenant";
/** The API server must keep up, or the figure would be of a lower rate. */
const MIN_RATE = 0.95 * PER_SECOND;

const Versioned = z.object({ metadata: z.object({ resourceVersion: z.string() }) });
const Arrivals = z.record(z.string(), z.number());

export const delivery: Benchmark<"p99"> = {
  rows: {
    p99: { name: "API write to subscriber, p99 ms, against a direct watch", bound: "excess at most", target: 25 },
  },

  async measure(context) {
    const { warmUp, timed } = context.quick ? { warmUp: 400, timed: 600 } : { warmUp: 2000, timed: 4000 };
    const rig = await startRig(context);
    const { api } = rig.cluster;
    const pods = `/api/v1/namespaces/${TENANT}/pods`;
    await rig.cluster.create(namespace(TENANT));
    const names = Array.from({ length: PODS }, (_, i) => `web-${i}`);
    await forEachOf(names, 8, (name) => rig.cluster.create(pod(TENANT, name)));
    await (await rig.service("watcher")).ready();

    const count = String(warmUp + timed);
    const { resourceVersion } = Versioned.parse(await api.request({ path: pods })).metadata;
    const filter = subjectFilter({ cluster: CLUSTER, topic: "object", namespace: TENANT, kind: "Pod" });
    const readers = [
      rig.baseline("subscriber", rig.sandbox.nats.url, STREAM, filter, count),
      rig.baseline("direct-watch", rig.sandbox.kubeconfig, TENANT, resourceVersion, count),
    ];
    for (const reader of readers)
      await reader.until("listen", async () => (await reader.output()).includes("listening"));

    context.progress(`Delivery: ${count} changes, ${PER_SECOND} a second`);
    const write = async (serial: number): Promise<{ version: string; sentAt: number }> => {
      const sentAt = sharedNow();
      const answer = await api.request({
        method: "PATCH",
        path: `${pods}/${names[serial % PODS]}`,
        contentType: "application/merge-patch+json",
        accept: "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1",
        body: { metadata: { labels: { serial: String(serial) } } },
      });
      return { version: Versioned.parse(answer).metadata.resourceVersion, sentAt };
    };
    const writing: ReturnType<typeof write>[] = [];
    const startedAt = sharedNow();
    for (let serial = 0; serial < warmUp + timed; serial++) {
      const early = startedAt + (1000 * serial) / PER_SECOND - sharedNow();
      if (early > 0) await sleep(early);
      writing.push(write(serial));
    }
    const writes = (await Promise.all(writing)).slice(warmUp);
    const rate = (1000 * writing.length) / (sharedNow() - startedAt);
    if (rate < MIN_RATE)
      throw new Error(`The API server took only ${Math.round(rate)} changes a second. Use an idle machine.`);

    const [value = NaN, baseline = NaN] = await Promise.all(
      readers.map(async (reader) => {
        const arrivals = Arrivals.parse(await reader.result());
        const delays = writes.map(({ version, sentAt }) => z.number().parse(arrivals[version]) - sentAt);
        context.progress(`Delivery: p50 ${percentile(delays, 50).toFixed(1)} ms`);
        return percentile(delays, 99);
      }),
    );
    return { p99: { value, baseline } };
  },
};
