import { groupKindOf, InputError } from "@hearth/events";
import { SCOPE_SETTINGS } from "@hearth/lineage-labeller";
import {
  DEFINITION_KINDS,
  describeProblem,
  isAnyKind,
  type LineagePlan,
  planLineage,
  type PlannedChange,
  project,
} from "@hearth/platform";
import { z } from "zod";
import { KNOWLEDGE_SETTINGS, withKnowledge } from "../cluster/knowledge.ts";
import { defineCommand, EXIT, NAMESPACE_SETTING, OUTPUT_SETTING } from "../command.ts";
import { readManifests } from "../manifests.ts";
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

    const plan = await withKnowledge(config, signal, async (knowledge) =>
      planLineage(await knowledge.snapshot(), proposed, config),
    );
    await printResult(config.output, plan, describe);
    return Object.values(plan).some((list: readonly unknown[]) => list.length > 0) ? EXIT.finding : EXIT.fine;
  },
});

function describe({ hide, reveal, reassign, problems, unreadKinds }: LineagePlan): string[] {
  const row = ({ object, before, application, reason }: PlannedChange): string[] => [
    objectName(object),
    applicationName(application ?? before, object.namespace),
    reason,
  ];
  return [
    ...section(
      "faults in the definitions",
      problems.map((problem) => [describeProblem(problem)]),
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
    `${reveal.length} revealed, ${hide.length} hidden, ${reassign.length} with another application. Nothing was written.`,
  ];
}
