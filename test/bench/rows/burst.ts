import { z } from "zod";
import { definition, lineageLabels, object } from "../../support/objects.ts";
import { type Benchmark, type Context, percentile } from "../benchmark.ts";
import { type Rig, startRig } from "../rig.ts";
import { APPLICATION } from "../tenants.ts";
import { createWorkload, KIND, startBaselineWebhook, startLabeller } from "../webhooks.ts";

const Token = z.object({ status: z.object({ token: z.string() }) });

export const burst: Benchmark<"controller" | "admin"> = {
  rows: {
    controller: { name: "Simultaneous creates by a controller, born labelled, of all", bound: "at least", target: 1 },
    admin: { name: "Simultaneous creates by an admin, born labelled, of all", bound: "at least", target: 1 },
  },

  async measure(context) {
    const pods = context.quick ? 200 : 1000;
    const controller = await bornLabelled(context, pods, "hearth", "controller");
    const admin = await bornLabelled(context, pods, "hearth", "admin");
    if (admin < pods) await bornLabelled(context, pods, "patching", "admin");
    return { controller: { value: controller, baseline: pods }, admin: { value: admin, baseline: pods } };
  },
};

/** On a new cluster, against a webhook that has answered a single review. */
async function bornLabelled(
  context: Context,
  pods: number,
  side: "hearth" | "patching",
  user: "controller" | "admin",
): Promise<number> {
  const rig = await startRig(context);
  await rig.cluster.create(definition(KIND));
  const workload = await createWorkload(rig, side, user === "controller" ? await controllerOf(rig) : undefined);
  const { program } = await (side === "hearth"
    ? startLabeller(rig)
    : startBaselineWebhook(rig, side, JSON.stringify(lineageLabels(KIND, APPLICATION, false))));
  await program.until("label a pod", async () => (await workload.create()).isLabelled);
  // The client opens its connections first, or the handshakes would spread the creates out.
  await workload.connect(pods);

  const outcomes = await Promise.allSettled(Array.from({ length: pods }, () => workload.create()));
  const created = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const labelled = created.filter(({ isLabelled }) => isLabelled).length;
  const slowest = percentile(
    created.map(({ ms }) => Math.round(ms)),
    100,
  );
  context.progress(
    `Simultaneous creates by ${user}, webhook ${side}: ${created.length} created in ${slowest} ms, ${labelled} labelled`,
  );
  await rig.close();
  return labelled;
}

/** The kubeconfig of the account that creates a ReplicaSet's pods. Unlike an admin's, its requests queue for seats. */
async function controllerOf({ cluster, sandbox }: Rig): Promise<string> {
  const name = "replicaset-controller";
  await cluster.create(object("v1", "ServiceAccount", "kube-system", name));
  const path = `/api/v1/namespaces/kube-system/serviceaccounts/${name}/token`;
  const { status } = Token.parse(await cluster.api.request({ method: "POST", path, body: { spec: {} } }));
  return sandbox.writeKubeconfig({ name, token: status.token });
}
