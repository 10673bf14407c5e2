import type { Resource } from "@hearth/kube";
import type { KindLog } from "./kind-log.ts";

/** Tells the log up to when a kind was seen, and when it was not. It outlives terms, since the log may not. */
export class Coverage {
  /** Why the next gap came about. */
  gapReason = "the watcher was not running";
  /** The last `asOf` that the log acknowledged. */
  #asOf: string | undefined;
  #inheritedObjects: boolean | undefined;

  /** Whether the kind was seen before, so that what a list finds was missed. */
  get hasPast(): boolean {
    return this.#asOf !== undefined || this.#inheritedObjects === true;
  }

  async resume(log: KindLog): Promise<void> {
    this.#inheritedObjects ??= log.count > 0;
    // After a restore, the log's own checkpoint is the older one, and all since then is lost.
    this.#asOf = (await log.lastCheckpoint())?.asOf ?? this.#asOf;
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
  }

  declareGap(log: KindLog): Promise<void> {
    return log.gap({ from: this.#asOf ?? null, to: new Date().toISOString(), reason: this.gapReason });
  }
}
