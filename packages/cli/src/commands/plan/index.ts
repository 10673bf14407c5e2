import { isSource, NAME_SETTINGS, planBranding, sourceIn } from "@hearth/branding-publisher";
import { InputError } from "@hearth/events";
import { connectKube, type KubeOptions } from "@hearth/kube";
import { CONFIG_MAP, DEFINITION_KINDS, isAnyKind, PACKAGE } from "@hearth/platform";
import { Switch, SCOPE_SETTINGS } from "@hearth/runtime";
import { z } from "zod";
import { KNOWLEDGE_SETTINGS, withKnowledge } from "../../cluster/knowledge.ts";
import { defineCommand, EXIT, NAMESPACE_SETTING, OUTPUT_SETTING } from "../../command.ts";
import { readManifests } from "../../manifests.ts";
import { counted, note, printResult } from "../../output.ts";
import { describeBranding, NO_INPUTS, presentBranding } from "./branding.ts";
import { definitionIn, describePlan, isEmpty, planDefinitions, renderDefinitions } from "./definitions.ts";

export const command = defineCommand({
  settings: {
    filename: {
      schema: z.array(z.string()).min(1),
      short: "f",
      isList: true,
      value: "FILE",
      help: "definitions or branding, in a file or folder, or - for standard input; may be repeated",
    },
    namespace: {
      ...NAMESPACE_SETTING.namespace,
      help: "only this namespace (default: all); for branding with none, its namespace",
    },
    render: { schema: Switch.default(false), help: "print what these files alone would give, with no cluster" },
    ...KNOWLEDGE_SETTINGS,
    ...SCOPE_SETTINGS,
    ...NAME_SETTINGS,
    ...OUTPUT_SETTING,
  },

  async run({ config, signal }) {
    const manifests = await readManifests(config.filename);
    const definitions = manifests.filter((manifest) => isAnyKind(manifest, DEFINITION_KINDS)).map(definitionIn);
    const sources = manifests
      .filter((manifest) => isAnyKind(manifest, [CONFIG_MAP, PACKAGE]))
      .map((manifest) => sourceIn(manifest, config.namespace ?? config.brandingNamespace))
      .filter((source) => isSource(source, config));
    const unused = manifests.length - definitions.length - sources.length;
    if (unused === manifests.length) {
      const kinds = DEFINITION_KINDS.map(({ kind }) => kind).join(" or ");
      throw new InputError(
        `There is no ${kinds} in ${config.filename.join(", ")}, and no ConfigMap ${config.brandingName} of ${config.brandingNamespace} or a tenant.`,
      );
    }
    if (unused > 0) note(`Left out ${counted(unused, "other object")}.`);

    const hasCluster = !config.render && config.from === undefined && isConfigured(config);
    const hasLog = !config.render && (config.natsUrl ?? config.from ?? config.at) !== undefined;
    if (!config.render && !hasCluster && (sources.length > 0 || !hasLog))
      note("There is no kubeconfig, so this is what the files alone would give.");
    if (definitions.length > 0 && !hasCluster && !hasLog) return renderDefinitions(definitions, config.output);

    const plan =
      definitions.length > 0
        ? await withKnowledge(config, signal, (knowledge) => planDefinitions(knowledge, definitions, config))
        : undefined;
    const branding =
      sources.length > 0
        ? planBranding(hasCluster ? await presentBranding(config) : NO_INPUTS, sources, config)
        : undefined;
    await printResult(config.output, { ...plan, branding }, () => [
      ...(branding ?? []).flatMap(describeBranding),
      ...(plan ? describePlan(plan) : []),
    ]);
    return (plan && !isEmpty(plan)) || branding?.some(({ problems }) => problems.length > 0) ? EXIT.finding : EXIT.fine;
  },
});

/** A kubeconfig that was named and cannot be read is an error, and not a reason to go on without it. */
function isConfigured(options: KubeOptions): boolean {
  try {
    connectKube(options).close();
    return true;
  } catch (error) {
    if (options.kubeconfig ?? options.context) throw error;
    return false;
  }
}
