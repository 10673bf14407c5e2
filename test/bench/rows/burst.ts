import { definition } from "../../support/objects.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { startRig } from "../rig.ts";
import { createWorkload, KIND, startLabeller } from "../webhooks.ts";

export const burst: Benchmark<"labelled"> = {
  rows: { labelled: { name: "Simultaneous creates, pods born labelled, of all", bound: "at least", target: 1 } },

  async measure(context) {
    const pods = context.quick ? 200 : 1000;
    const rig = await startRig(context);
    await rig.cluster.create(definition(KIND));
    const workload = await createWorkload(rig, "hearth");
    const { program } = await startLabeller(rig);
    await program.until("label a pod", async () => (await workload.create()).isLabelled);
    // The client opens its connections first, or the handshakes would spread the creates out.
    await workload.connect(pods);

    const outcomes = await Promise.allSettled(Array.from({ length: pods }, () => workload.create()));
    const created = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
    const times = created.map(({ ms }) => Math.round(ms));
    context.progress(
      `Simultaneous creates: ${pods - created.length} refused; p50 ${percentile(times, 50)} ms, slowest ${percentile(times, 100)} ms`,
    );
    return { labelled: { value: created.filter(({ isLabelled }) => isLabelled).length, baseline: pods } };
  },
};
