import type { Report } from "@hearth/runtime";
import type { KindStatus, Phase } from "./kind-watcher.ts";

export type Statuses = readonly (KindStatus & { readonly name: string })[];

const UNREADY: readonly Phase[] = ["LogUnavailable", "Failing", "Syncing"];

function named(statuses: Statuses, ...phases: Phase[]): string {
  const names = statuses.filter(({ phase }) => phases.includes(phase)).map(({ name }) => name);
  return names.sort().join(", ");
}

/** Kinds that are missing or forbidden do not count against readiness: the others flow. */
export function syncReport(statuses: Statuses): Report {
  for (const phase of UNREADY) {
    const first = statuses.find((status) => status.phase === phase);
    if (!first) continue;
    const everyKind = statuses.every((status) => status.phase === phase);
    return {
      ok: false,
      reason: phase,
      message: [everyKind ? "every kind" : named(statuses, phase), first.message].filter(Boolean).join(": "),
    };
  }
  if (statuses.some(({ phase }) => phase === "Watching")) return { ok: true, reason: "Watching" };
  return { ok: false, reason: "Forbidden", message: "No kind can be watched. Grant the watcher get, list and watch." };
}

export function permissionReport(statuses: Statuses): Report {
  const denied = named(statuses, "Forbidden", "Unwatchable");
  if (!denied) return { ok: true, reason: "Permitted" };
  return {
    ok: false,
    reason: "Forbidden",
    message: `Cannot list and watch ${denied}. Grant the watcher get, list and watch on them.`,
  };
}

export function installationReport(statuses: Statuses, alsoMissing: readonly string[]): Report {
  const missing = [named(statuses, "NotInstalled"), ...alsoMissing].filter(Boolean).join(", ");
  return missing
    ? { ok: false, reason: "NotInstalled", message: `Will start when installed: ${missing}` }
    : { ok: true, reason: "Installed" };
}
