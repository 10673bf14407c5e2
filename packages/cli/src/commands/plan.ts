import {
  type DashboardPlan,
  decideDashboard,
  faultsIn,
  planDashboard,
  problemsIn,
} from "@hearth/dashboard-materializer";
import { groupKindOf, InputError, type Projection } from "@hearth/events";
import { SCOPE_SETTINGS } from "@hearth/lineage-labeller";
import {
  Catalog,
  DASHBOARD_KINDS,
  DEFINITION_KINDS,
  describeProblem,
  isAnyKind,
  type LineagePlan,
  planLineage,
  type PlannedChange,
  project,
} from "@hearth/platform";
import { Switch } from "@hearth/runtime";
import { z } from "zod";
import { KNOWLEDGE_SETTINGS, withKnowledge } from "../cluster/knowledge.ts";
import { defineCommand, EXIT, type ExitCode, NAMESPACE_SETTING, OUTPUT_SETTING } from "../command.ts";
import { printManifests, readManifests } from "../manifests.ts";
import { applicationName, counted, note, objectName, printResult, section } from "../output.ts";

export const command = defineCommand({
  settings: {
    filename: {
      schema: z.array(z.string()).min(1),
      short: "f",
      isList: true,
      value: "FILE",
      help: "definitions, in a file or folder, or - for standard input; may be repeated",
    },
    namespace: { ...NAMESPACE_SETTING.namespace, help: "only this namespace (default: all)" },
    render: {
      schema: Switch.default(false),
      help: "print the resources that these files alone would give, with no cluster",
    },
    ...KNOWLEDGE_SETTINGS,
    ...SCOPE_SETTINGS,
    ...OUTPUT_SETTING,
  },

  async run({ config, signal }) {
    const manifests = await readManifests(config.filename);
    const definitions = manifests.filter((manifest) => isAnyKind(manifest, DEFINITION_KINDS));
    if (definitions.length === 0)
      throw new InputError(
        `There is no ${DEFINITION_KINDS.map(({ kind }) => kind).join(" or ")} in ${config.filename.join(", ")}.`,
      );
    if (definitions.length < manifests.length)
      note(`Left out ${counted(manifests.length - definitions.length, "object")} of other kinds.`);
    // A definition is cluster-scoped, whatever namespace a template gave it.
    const proposed = definitions.map((manifest) =>
      project(
        { ...groupKindOf(manifest), apiVersion: manifest.apiVersion },
        { ...manifest, metadata: { name: manifest.metadata.name } },
      ),
    );

    if (config.render) return render(proposed, config.output);

    const plan = await withKnowledge(config, signal, async (knowledge): Promise<Plan> => {
      const snapshot = await knowledge.snapshot(DASHBOARD_KINDS);
      return { ...planLineage(snapshot, proposed, config), dashboard: planDashboard(snapshot, proposed) };
    });
    await printResult(config.output, plan, describe);
    const { dashboard, ...lineage } = plan;
    return [lineage, dashboard].flatMap(Object.values).some((list: readonly unknown[]) => list.length > 0)
      ? EXIT.finding
      : EXIT.fine;
  },
});

type Plan = LineagePlan & { readonly dashboard: DashboardPlan };

async function render(definitions: readonly Projection[], format: "text" | "json"): Promise<ExitCode> {
  const dashboard = decideDashboard(definitions, []);
  const faults = [
    ...[...new Catalog(definitions).problems, ...problemsIn(dashboard)].map(describeProblem),
    ...faultsIn(dashboard),
  ];
  await printManifests(dashboard.objects, format);
  faults.forEach(note);
  return faults.length > 0 ? EXIT.finding : EXIT.fine;
}

function describe({ hide, reveal, reassign, problems, unreadKinds, dashboard }: Plan): string[] {
  const row = ({ object, before, application, reason }: PlannedChange): string[] => [
    objectName(object),
    applicationName(application ?? before, object.namespace),
    reason,
  ];
  return [
    ...section(
      "faults in the definitions",
      [...problems, ...dashboard.problems].map((problem) => [describeProblem(problem)]),
    ),
    ...section("would be revealed", reveal.map(row)),
    ...section("would be hidden", hide.map(row)),
    ...section(
      "would change application",
      reassign.map(({ object, before, application }) => [
        objectName(object),
        `${applicationName(before, object.namespace)} > ${applicationName(application, object.namespace)}`,
      ]),
    ),
    ...section(
      "kinds could not be read, so the lists may be short",
      unreadKinds.map((kind) => [kind]),
    ),
    ...section(
      "dashboard resources would change",
      dashboard.changes.map(({ action, kind, name, fields = [] }) => [action, `${kind} ${name}`, fields.join(", ")]),
    ),
    ...section(
      "faults in the resulting dashboard",
      dashboard.faults.map((fault) => [fault]),
    ),
    `${reveal.length} revealed, ${hide.length} hidden, ${reassign.length} with another application, ${counted(dashboard.changes.length, "dashboard change")}. Nothing was written.`,
  ];
}
