import type { HearthEvent } from "@hearth/events";
import type { Span } from "../evidence/history.ts";
import type { Entry } from "../evidence/recorder.ts";
import type { Snapshot } from "../evidence/snapshot.ts";
import type { Answer, Witness } from "../evidence/witness.ts";
import type { Stage } from "../stage.ts";

export interface Evidence {
  readonly stage: Stage;
  readonly witness: Witness;
  readonly cluster: Snapshot;
  /** The last event on each subject. */
  readonly state: readonly HearthEvent[];
  readonly logs: readonly (readonly Entry[])[];
  readonly answers: readonly Answer[];
}

/** One for each thing examined: what is wrong with it, or false. */
export type Findings = (string | false)[];

export type Check = (evidence: Evidence) => Findings | Promise<Findings>;

/** Kubernetes cannot make a write depend on another object, so a service acts this long after its last look, at most. */
const REACTION_MS = 5000;

/** The revisions that a service may have seen when it made a write. Time in which it could not act does not count. */
export function spanBefore(
  { history, outages }: Witness,
  service: string,
  write: { revision: number; at: number },
): Span {
  let since = write.at - REACTION_MS;
  for (const { fault, from, to } of outages.toReversed()) {
    if ([`freeze-${service}`, "freeze-api"].includes(fault) && from < write.at && to > since)
      since = Math.min(since, from - REACTION_MS);
  }
  return { from: history.revisionAt(since), to: write.revision };
}

/** Compares by key, and names what is missing, left over or different. */
export function differences(
  what: string,
  found: ReadonlyMap<string, string>,
  wanted: ReadonlyMap<string, string>,
): Findings {
  return [...new Set([...wanted.keys(), ...found.keys()])].map(
    (key) =>
      found.get(key) !== wanted.get(key) &&
      `${what} has ${found.get(key) ?? "nothing"} for ${key}, and should have ${wanted.get(key) ?? "nothing"}`,
  );
}
