import type { Resource } from "@hearth/kube";
import type { KindLog } from "./kind-log.ts";

/** Tells the log up to when a kind was seen, and when it was not. It outlives terms, since the log may not. */
export class Coverage {
  /** Why the next gap came about. */
  gapReason = "the watcher was not running";
  /** Of the last checkpoint that the present log is known to hold. */
  #asOf: string | undefined;
  #wasCovered = false;
  #inheritedObjects: boolean | undefined;

  /** Whether the kind was seen before, so that what a list finds was missed. */
  get hasPast(): boolean {
    return this.#wasCovered || this.#inheritedObjects === true;
  }

  /** With `mayHaveExpired`, the log may once have held the kind, though it shows nothing of it now. */
  async resume(log: KindLog, mayHaveExpired: boolean): Promise<void> {
    this.#inheritedObjects ??= log.count > 0;
    this.#wasCovered ||= log.hasMarks || mayHaveExpired;
    // Never what an earlier term was told: the store may have been rolled back since.
    this.#asOf = (await log.lastCheckpoint())?.asOf;
  }

  /** With no resource, the kind is not installed. */
  async checkpoint(log: KindLog, resource: Resource | undefined, isFollowed: boolean, heardAt: number): Promise<void> {
    const asOf = new Date(heardAt).toISOString();
    await log.checkpoint({
      installed: resource !== undefined,
      resource: resource && {
        plural: resource.plural,
        namespaced: resource.namespaced,
        shortNames: [...resource.shortNames],
      },
      followed: isFollowed || undefined,
      asOf,
    });
    this.#asOf = asOf;
    this.#wasCovered = true;
  }

  declareGap(log: KindLog): Promise<void> {
    return log.gap({ from: this.#asOf ?? null, to: new Date().toISOString(), reason: this.gapReason });
  }
}
