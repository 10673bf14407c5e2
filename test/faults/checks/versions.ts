import { type GapEvent, groupKindOf, isObjectEvent, kindKey, objectKey, type ObjectEvent, refOf } from "@hearth/events";
import type { History } from "../evidence/history.ts";
import type { Entry } from "../evidence/recorder.ts";
import type { Check, Findings } from "./check.ts";

/** Gaps are given in the watcher's time and versions in the witness's, and each hears of a change a little late. */
const DELAY_MS = 3000;

const revisionOf = ({ data }: ObjectEvent): number => Number(data.object.metadata.resourceVersion);

/** Each event is of a version that the object really had, and none is older than the one before it. */
export const versionsAreInOrder: Check = ({ logs, witness: { history } }) =>
  logs.flatMap((log) => {
    const last = new Map<string, ObjectEvent>();
    return log.flatMap(({ sequence, subject, event }) => {
      if (!event || !isObjectEvent(event)) return [];
      const [before, revision] = [last.get(subject), revisionOf(event)];
      last.set(subject, event);
      const ref = refOf(event.data.object);
      const what = `Message ${sequence} has version ${revision} of ${objectKey(ref)}`;
      const real = history.versionsOf(ref).find((version) => version.revision === revision);
      if (real?.object.metadata.uid !== event.data.object.metadata.uid) return `${what}, which it never had`;
      return before !== undefined && revisionOf(before) > revision && `${what}, after version ${revisionOf(before)}`;
    });
  });

export const missedVersionsAreInGaps: Check = ({ logs, witness: { history } }) =>
  logs.flatMap((log) => missedBy(log, history, log === logs.at(-1)));

/** A log answers for a kind from its first checkpoint on; one that was replaced, only up to its last. */
function missedBy(log: readonly Entry[], history: History, isCurrent: boolean): Findings {
  const covered = new Map<string, { from: number; to: number }>();
  const gaps: GapEvent["data"][] = [];
  const logged = new Set<number>();
  for (const { event } of log) {
    if (event?.type === "hearth.watch.gap") gaps.push(event.data);
    else if (event && isObjectEvent(event)) logged.add(revisionOf(event));
    else if (event?.type === "hearth.watch.checkpoint") {
      const from = covered.get(kindKey(event.data))?.from ?? Date.parse(event.time) + DELAY_MS;
      covered.set(kindKey(event.data), { from, to: isCurrent ? Infinity : Date.parse(event.data.asOf) - DELAY_MS });
    }
  }
  return [...history.objects].flatMap(([key, versions]) =>
    versions.flatMap(({ revision, at, object }) => {
      const kind = kindKey(groupKindOf(object));
      const { from = Infinity, to = 0 } = covered.get(kind) ?? {};
      if (at < from || at > to) return [];
      const isWithin = (gap: GapEvent["data"]): boolean =>
        kindKey(gap) === kind &&
        (gap.from === null || at >= Date.parse(gap.from) - DELAY_MS) &&
        at <= Date.parse(gap.to) + DELAY_MS;
      return (
        !logged.has(revision) &&
        !gaps.some(isWithin) &&
        `Version ${revision} of ${key}, from ${new Date(at).toISOString()}, is neither on the log nor in a gap`
      );
    }),
  );
}
