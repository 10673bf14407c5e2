import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "@hearth/sandbox";
import { z } from "zod";
import {
  APP_NAME,
  definition,
  deployment,
  namespace,
  object,
  ownedBy,
  release,
  renderedBy,
} from "../../support/objects.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { realisticPod } from "../pods.ts";
import { metric, type Program, type Rig, startRig } from "../rig.ts";

/** Each is the name of a namespace whose pods go to that webhook alone. */
type Side = "hearth" | "idle" | "reading";

/** Repeated, this has each side follow each of the others equally often. */
const TURNS: readonly Side[] = ["hearth", "idle", "reading", "hearth", "reading", "idle"];
/** Lets the work that follows one create end before the next is timed. */
const PAUSE_MS = 5;
const APPLICATION = "shop";

const Created = z.object({ metadata: z.object({ labels: z.record(z.string(), z.string()) }) });

export const podCreate: Benchmark<"idle" | "reading" | "reads"> = {
  rows: {
    idle: { name: "Pod create, p50 ms, against a webhook that does nothing", bound: "at most", target: 1.15 },
    reading: { name: "Pod create, p50 ms, against one that reads each ancestor", bound: "below", target: 1 },
    reads: { name: "Pod create, API reads per pod, against one that reads each ancestor", bound: "at most", target: 0 },
  },

  async measure(context) {
    const { warmUp, pods } = context.quick ? { warmUp: 50, pods: 200 } : { warmUp: 500, pods: 1500 };
    const rig = await startRig(context);
    await rig.cluster.create(definition("Website"));
    const owners = {
      hearth: await createOwners(rig, "hearth"),
      idle: await createOwners(rig, "idle"),
      reading: await createOwners(rig, "reading"),
    };
    let serial = 0;
    const create = async (side: Side): Promise<{ ms: number; isRight: boolean }> => {
      const body = realisticPod(side, `web-${serial++}`, owners[side]);
      const started = performance.now();
      const answer = await rig.cluster.api.request({ method: "POST", path: `/api/v1/namespaces/${side}/pods`, body });
      const ms = performance.now() - started;
      const label = Created.parse(answer).metadata.labels[APP_NAME];
      return { ms, isRight: label === (side === "idle" ? undefined : APPLICATION) };
    };
    const time = async (each: number): Promise<Record<Side, number[]>> => {
      const times: Record<Side, number[]> = { hearth: [], idle: [], reading: [] };
      while (times.hearth.length < each) {
        for (const side of TURNS) {
          const { ms, isRight } = await create(side);
          if (!isRight) throw new Error(`A pod in namespace ${side} was born with the wrong labels`);
          times[side].push(ms);
          await sleep(PAUSE_MS);
        }
      }
      return times;
    };

    await (await rig.service("watcher")).ready();
    const skips = ["--skip-namespace", "idle", "--skip-namespace", "reading"];
    const labeller = await rig.service("lineage-labeller", "--mode", "enforce", "--register-webhook", ...skips);
    await labeller.ready();
    const baselines = await startBaselines(rig);
    const works = (side: Side) => (): Promise<boolean> => create(side).then(({ isRight }) => isRight);
    await labeller.program.until("label a pod", works("hearth"));
    // One configuration registers both baselines, so once this one is called, so is the other.
    await baselines.reading.until("label a pod", works("reading"));
    await baselines.idle.until("admit a pod", works("idle"));
    const reads = (): Promise<[number, number]> =>
      Promise.all([
        metric(labeller.health, "hearth_lineage_api_reads_total"),
        metric(baselines.metrics, "api_reads_total"),
      ]);

    context.progress(`Pod create: warming up with ${warmUp} pods for each webhook`);
    await time(warmUp);
    context.progress(`Pod create: timing ${pods} pods for each webhook`);
    const before = await reads();
    const times = await time(pods);
    const after = await reads();
    const value = percentile(times.hearth, 50);
    return {
      idle: { value, baseline: percentile(times.idle, 50) },
      reading: { value, baseline: percentile(times.reading, 50) },
      reads: { value: (after[0] - before[0]) / pods, baseline: (after[1] - before[1]) / pods },
    };
  },
};

/** Creates a HelmRelease, its Deployment and its ReplicaSet, and returns the metadata of a pod that they own. */
async function createOwners({ cluster }: Rig, side: Side): Promise<object> {
  const application = release(side, "Website", APPLICATION);
  const web = deployment(side, "web", renderedBy(application));
  await cluster.create(namespace(side));
  await cluster.create(application);
  const replicaSet = object("apps/v1", "ReplicaSet", side, "web", ownedBy(await cluster.create(web)), {
    spec: web.spec,
  });
  return ownedBy(await cluster.create(replicaSet));
}

async function startBaselines(rig: Rig): Promise<{ idle: Program; reading: Program; metrics: string }> {
  const { ca, kubeconfig, tlsFiles } = rig.sandbox;
  const webhooks: object[] = [];
  const start = async (side: Side, ...args: string[]): Promise<Program> => {
    const port = await freePort();
    webhooks.push({
      name: `${side}.bench.example`,
      clientConfig: { url: `https://127.0.0.1:${port}/`, caBundle: btoa(ca) },
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": side } },
      rules: [{ operations: ["CREATE"], apiGroups: [""], apiVersions: ["v1"], resources: ["pods"] }],
      admissionReviewVersions: ["v1"],
      sideEffects: "None",
      failurePolicy: "Fail",
    });
    return rig.baseline(`${side}-webhook`, String(port), tlsFiles.cert, tlsFiles.key, ...args);
  };
  const metricsPort = await freePort();
  const idle = await start("idle");
  const reading = await start("reading", kubeconfig, String(metricsPort));
  await rig.cluster.create(
    object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", undefined, "baselines", {}, { webhooks }),
  );
  return { idle, reading, metrics: `http://127.0.0.1:${metricsPort}` };
}
