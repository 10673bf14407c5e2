import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { groupKindOf } from "@hearth/events";
import { customResourceDefinition, installCrds } from "@hearth/sandbox";
import type { Json } from "./cluster.ts";
import { namespace } from "./objects.ts";
import type { Platform } from "./platform.ts";
import { readShared } from "./shared.ts";

const FOLDER = new URL("../data/lineage/", import.meta.url);

/** Ownership scenarios whose expected answers are model-labelled. */
export const scenarios: Json[] = readdirSync(FOLDER).map((file) => ({
  file,
  ...JSON.parse(readFileSync(new URL(file, FOLDER), "utf8")),
}));
const objects: Json[] = scenarios.flatMap((scenario) => scenario.objects);

export const keyOf = ({ kind, namespace: ns, name, metadata }: Json) =>
  `${kind} ${metadata?.namespace ?? ns ?? ""}/${metadata?.name ?? name}`;

/** Cozystack's real definitions of both eras, under its real CRD, and a schemaless CRD for every other kind. */
export async function prepareScenarios({ cluster, sandbox }: Platform) {
  const missing = new Map<string, Json>();
  for (const { apiVersion, kind, metadata } of objects) {
    const [group, version] = apiVersion.split("/");
    const plural = kind.toLowerCase().replace(/s?$/, (s: string) => (s ? "ses" : "s"));
    if (!(await cluster.api.discovery.resolve(groupKindOf({ apiVersion, kind })))) {
      missing.set(
        `${kind}.${group}`,
        customResourceDefinition({ group, version, kind, plural, namespaced: Boolean(metadata.namespace) }),
      );
    }
  }
  for (const crd of missing.values())
    crd.metadata.annotations = { "api-approved.kubernetes.io": "unapproved, test stand-in" };
  await installCrds(sandbox.kubeconfig, [
    ...missing.values(),
    readShared("crds/cozystack.io_applicationdefinitions.yaml"),
  ]);
  for (const { definitions, definitionsVersion } of scenarios) {
    for (const name of definitions)
      await cluster.apply(readShared(`cozystack/definitions-${definitionsVersion ? "v0.37" : "v1.6"}/${name}.yaml`));
  }
}

/** Creates the objects in order, and returns each as it was born. A reference to a later object is added once that exists. */
export async function loadScenarios({ cluster }: Platform) {
  const born = new Map<string, Json>();
  const declared = new Set(objects.map(keyOf));
  for (const name of new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []))) {
    if (!declared.has(keyOf(namespace(name)))) await cluster.create(namespace(name));
  }
  const uids = new Map<string, string>();
  const idOf = (reference: Json, ns = "") =>
    `${groupKindOf(reference).group} ${reference.kind} ${ns}/${reference.name ?? reference.metadata.name}`;
  const references = ({ metadata }: Json) =>
    (metadata.ownerReferences ?? []).flatMap((reference: Json) => {
      const uid =
        reference.uid === "stale"
          ? randomUUID()
          : (uids.get(idOf(reference, metadata.namespace)) ?? uids.get(idOf(reference)));
      return uid ? [{ ...reference, uid }] : [];
    });
  const isComplete = (object: Json) => references(object).length === (object.metadata.ownerReferences?.length ?? 0);
  const incomplete = new Set<Json>();
  for (const object of objects) {
    if (!isComplete(object)) incomplete.add(object);
    const stored = await cluster.create({
      ...object,
      metadata: { ...object.metadata, ownerReferences: references(object) },
    });
    uids.set(idOf(object, object.metadata.namespace), stored.metadata.uid);
    born.set(keyOf(object), stored);
    for (const earlier of [...incomplete].filter(isComplete)) {
      await cluster.patch(earlier, { metadata: { ownerReferences: references(earlier) } });
      incomplete.delete(earlier);
    }
  }
  return born;
}
