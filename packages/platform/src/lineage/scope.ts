import type { Projection } from "@hearth/events";
import { labelOf, LABELS } from "../keys.ts";

export const DEFAULT_SKIPPED_NAMESPACES: readonly string[] = ["kube-system", "default", "hearth-system"];

/** Nothing in a skipped namespace is labelled. */
export function isSkipped(name: string, namespace: Projection | undefined, skipped: readonly string[]): boolean {
  return skipped.includes(name) || (namespace !== undefined && labelOf(namespace, LABELS.system) === "true");
}
