import { decideDashboard } from "@hearth/dashboard-materializer";
import { groupKindOf } from "@hearth/events";
import { DASHBOARD_CRDS, pathOf } from "@hearth/kube";
import { DASHBOARD_KINDS, project } from "@hearth/platform";
import { installCrds } from "@hearth/sandbox";
import { definition } from "../../support/objects.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { type Rig, startRig } from "../rig.ts";

const DEFINITIONS = 30;
const SETTINGS = 40;
/** As many as the materializer has. */
const WRITERS = 8;

export const dashboardConvergence: Benchmark<"time"> = {
  rows: { time: { name: "Dashboard convergence, ms, against bare applies", bound: "at most", target: 1.5 } },

  async measure(context) {
    const rig = await startRig(context);
    await installCrds(rig.sandbox.kubeconfig, DASHBOARD_CRDS);
    const properties = Object.fromEntries(
      Array.from({ length: SETTINGS }, (_, i) => [
        `setting${i}`,
        { type: "string", default: "value", description: "What it is for. ".repeat(8) },
      ]),
    );
    const definitions = [];
    for (let i = 0; i < DEFINITIONS; i++) {
      const application = { kind: `App${i}`, openAPISchema: JSON.stringify({ type: "object", properties }) };
      const manifest = definition(application.kind, { application, dashboard: { category: `Category ${i % 4}` } });
      definitions.push(
        project({ ...groupKindOf(manifest), apiVersion: manifest.apiVersion }, await rig.cluster.create(manifest)),
      );
    }
    const { objects } = decideDashboard(definitions, []);
    await (await rig.service("watcher")).ready();

    const [hearth, bare]: [number[], number[]] = [[], []];
    const rounds = context.quick ? 1 : 5;
    // The first round only warms the API server up.
    for (let round = 0; round <= rounds; round++) {
      context.progress(`Dashboard: round ${round} of ${rounds}, ${objects.length} resources`);
      const startedAt = performance.now();
      const pending = objects.values();
      await Promise.all(
        Array.from({ length: WRITERS }, async () => {
          for (const object of pending) await rig.cluster.api.apply(object, "bench");
        }),
      );
      if (round > 0) bare.push(performance.now() - startedAt);
      await deleteAll(rig);
      if (round > 0) hearth.push(await materialize(rig, objects.length));
      await deleteAll(rig);
    }
    return { time: { value: percentile(hearth, 50), baseline: percentile(bare, 50) } };
  },
};

/** From the moment its view is whole, which leaves out the start of the process, until it has written everything. */
async function materialize(rig: Rig, count: number): Promise<number> {
  const { program, health } = await rig.service("dashboard-materializer", "--mode=enforce");
  const valueOf = async (name: string): Promise<number> => {
    const text = await fetch(`${health}/metrics`).then(
      (response) => response.text(),
      () => "",
    );
    return Number(new RegExp(`^${name}(?:\\{action="created"\\})? (\\S+)$`, "m").exec(text)?.[1] ?? 0);
  };
  await program.until(
    "create every resource",
    async () =>
      (await valueOf("hearth_dashboard_writes_total")) === count &&
      (await valueOf("hearth_dashboard_pass_seconds_total")) > 0,
  );
  const seconds = await valueOf("hearth_dashboard_pass_seconds_total");
  await program.kill();
  return seconds * 1000;
}

async function deleteAll({ cluster }: Rig): Promise<void> {
  for (const kind of DASHBOARD_KINDS) {
    const resource = await cluster.api.discovery.resolve(kind);
    if (resource) await cluster.api.request({ method: "DELETE", path: pathOf(resource) });
  }
}
