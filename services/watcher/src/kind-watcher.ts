import type { Keeper, Term } from "@hearth/bus";
import { CHECKPOINT_INTERVAL_MS, type GroupKind, type Origin, type Projection } from "@hearth/events";
import { ApiError, hasStatus, type KubeApi, type Resource } from "@hearth/kube";
import { project, representationOf } from "@hearth/platform";
import { backoffMs, childController, messageOf, pause } from "@hearth/runtime";
import type { ChangeType } from "./changes.ts";
import { KindLog } from "./kind-log.ts";
import type { ServedKinds } from "./served-kinds.ts";

export type Phase =
  | "Syncing"
  | "Watching"
  | "NotInstalled"
  | "Forbidden"
  | "Unwatchable"
  | "Failing"
  | "LogUnavailable";

export interface KindStatus {
  readonly phase: Phase;
  readonly message: string;
}

export interface Surroundings {
  readonly api: KubeApi;
  readonly keeper: Keeper;
  readonly served: ServedKinds;
  readonly origin: Origin;
  readonly onObject: (object: Projection, isLive: boolean) => void;
  readonly onStatus: (kind: GroupKind) => void;
  readonly onPublish: (kind: GroupKind, type: ChangeType) => void;
  readonly onGap: (kind: GroupKind) => void;
  readonly onFailure: (kind: GroupKind, cause: unknown) => void;
}

/** Short enough that a quiet kind's checkpoint stays fresh even if one renewal stalls. */
const WATCH_SECONDS = { least: 15, spread: 8, afterFailure: 2 };
const LIST_PAGE_TIMEOUT_MS = 60_000;
const MAX_BACKOFF_MS = 10_000;
/** One broken connection is routine; readiness is for what lasts. */
const FAILURES_BEFORE_UNREADY = 3;

/** Keeps one kind's subjects equal to the cluster: list, publish the difference, then watch. */
export class KindWatcher {
  status: KindStatus = { phase: "Syncing", message: "" };
  readonly kind: GroupKind;
  isFollowed: boolean;
  readonly #around: Surroundings;
  #log: KindLog | undefined;
  /** Every change up to this time has been handed to the log. */
  #heardAt = 0;
  /** The last `asOf` that the log acknowledged. */
  #checkpointedAsOf: string | undefined;
  #inheritedObjects: boolean | undefined;
  #gapReason = "the watcher was not running";
  #failures = 0;

  constructor(kind: GroupKind, isFollowed: boolean, surroundings: Surroundings) {
    this.kind = kind;
    this.isFollowed = isFollowed;
    this.#around = surroundings;
  }

  get count(): number {
    return this.#log?.count ?? 0;
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#around.keeper.keep((term) => this.#own(term), {
      signal,
      onInterrupted: (cause) => {
        this.#gapReason = `the log could not be written: ${messageOf(cause)}`;
        this.#report("LogUnavailable", cause);
      },
    });
  }

  async #own(term: Term): Promise<void> {
    const { origin, served, onPublish, onFailure } = this.#around;
    const log = await KindLog.open(term, { origin, kind: this.kind, onPublish: (type) => onPublish(this.kind, type) });
    this.#inheritedObjects ??= log.count > 0;
    this.#log = log;
    // After a restore, the log's own checkpoint is the older one, and all since then is lost.
    this.#checkpointedAsOf = (await log.lastCheckpoint())?.asOf ?? this.#checkpointedAsOf;
    while (!term.signal.aborted) {
      const presence = served.presenceOf(this.kind);
      try {
        if (presence.state === "served" && presence.resource.watchable) {
          await this.#listAndWatch(log, presence.resource, term.signal);
          continue;
        }
        if (presence.state === "absent") await this.#standEmpty(log, presence.asOf);
        else if (presence.state === "unknown") this.#report("Failing", presence.cause);
        else this.#report("Unwatchable", "it cannot be listed and watched");
        if (served.presenceOf(this.kind).state === presence.state)
          await served.read.wait(term.signal, CHECKPOINT_INTERVAL_MS);
      } catch (cause) {
        term.signal.throwIfAborted();
        if (!(cause instanceof ListError)) throw cause;
        onFailure(this.kind, cause.cause);
        await this.#backOff(cause.cause, term.signal);
      }
    }
  }

  async #standEmpty(log: KindLog, asOf: number): Promise<void> {
    const missing = log.liveSubjects();
    if (missing.size > 0) await this.#declareGap(log);
    for (const subject of missing) await log.removeMissing(subject);
    await this.#checkpoint(log, undefined, asOf);
    this.#gapReason = "the kind was installed, and not yet watched";
    this.#report("NotInstalled", "");
  }

  /** Returns when the kind must be listed again. */
  async #listAndWatch(log: KindLog, resource: Resource, signal: AbortSignal): Promise<void> {
    const resourceVersion = await this.#list(log, resource, signal);
    await this.#checkpoint(log, resource, this.#heardAt);
    this.#report("Watching", "");
    const watching = childController(signal);
    const checkpoints = this.#checkpointRegularly(log, resource, watching.signal).catch((cause: unknown) =>
      watching.abort(cause),
    );
    try {
      await this.#watch(log, resource, resourceVersion, watching.signal);
    } finally {
      watching.abort();
      await checkpoints;
    }
  }

  async #list(log: KindLog, resource: Resource, signal: AbortSignal): Promise<string> {
    const startedAt = Date.now();
    const isRecovery = this.#checkpointedAsOf !== undefined || this.#inheritedObjects === true;
    const missing = log.liveSubjects();
    const options = { representation: representationOf(resource), timeoutMs: LIST_PAGE_TIMEOUT_MS, signal };
    let resourceVersion: string | undefined;
    for await (const page of blamingTheList(this.#around.api.list(resource, options))) {
      if (isRecovery && resourceVersion === undefined) await this.#declareGap(log);
      resourceVersion = page.resourceVersion;
      for (const item of page.items) missing.delete(await log.put(this.#project(resource, item, false), isRecovery));
    }
    for (const subject of missing) await log.removeMissing(subject);
    this.#heardAt = startedAt;
    return resourceVersion ?? "";
  }

  async #watch(log: KindLog, resource: Resource, listedVersion: string, signal: AbortSignal): Promise<void> {
    const { api, served, onFailure } = this.#around;
    const representation = representationOf(resource);
    for (let resourceVersion = listedVersion; ;) {
      const startedAt = Date.now();
      const timeoutSeconds =
        this.#failures > 0
          ? WATCH_SECONDS.afterFailure
          : WATCH_SECONDS.least + Math.floor(Math.random() * WATCH_SECONDS.spread);
      try {
        for await (const event of api.watch(resource, { representation, resourceVersion, timeoutSeconds, signal })) {
          if (event.type === "DELETED") await log.remove(this.#project(resource, event.object, true));
          else if (event.type !== "BOOKMARK") await log.put(this.#project(resource, event.object, true), false);
          resourceVersion = event.resourceVersion;
          this.#heard();
        }
        // A watch that is closed at once proves nothing, and must not spin.
        if (Date.now() - startedAt >= 1000) this.#heard();
        else await pause(backoffMs(++this.#failures, 50, 1000), signal);
      } catch (cause) {
        signal.throwIfAborted();
        onFailure(this.kind, cause);
        await this.#backOff(cause, signal);
        if (hasStatus(cause, 404, 410) || /too large resource version/i.test(messageOf(cause))) {
          this.#gapReason = "the API server no longer had the history";
          return;
        }
      }
      const presence = served.presenceOf(this.kind);
      if (
        presence.state === "absent" ||
        (presence.state === "served" && presence.resource.apiVersion !== resource.apiVersion)
      ) {
        this.#gapReason = "the kind's CRD changed";
        return;
      }
    }
  }

  async #checkpointRegularly(log: KindLog, resource: Resource, signal: AbortSignal): Promise<void> {
    for (await pause(CHECKPOINT_INTERVAL_MS, signal); !signal.aborted; await pause(CHECKPOINT_INTERVAL_MS, signal)) {
      if (this.status.phase === "Watching") await this.#checkpoint(log, resource, this.#heardAt);
    }
  }

  async #checkpoint(log: KindLog, resource: Resource | undefined, heardAt: number): Promise<void> {
    const asOf = new Date(heardAt).toISOString();
    await log.checkpoint({
      installed: resource !== undefined,
      resource: resource && {
        plural: resource.plural,
        namespaced: resource.namespaced,
        shortNames: [...resource.shortNames],
      },
      followed: this.isFollowed || undefined,
      asOf,
    });
    this.#checkpointedAsOf = asOf;
  }

  async #declareGap(log: KindLog): Promise<void> {
    await log.gap({ from: this.#checkpointedAsOf ?? null, to: new Date().toISOString(), reason: this.#gapReason });
    this.#around.onGap(this.kind);
  }

  #project(resource: Resource, item: unknown, isLive: boolean): Projection {
    const object = project(resource, item);
    this.#around.onObject(object, isLive);
    return object;
  }

  #heard(): void {
    this.#heardAt = Date.now();
    this.#failures = 0;
    this.#report("Watching", "");
  }

  async #backOff(cause: unknown, signal: AbortSignal): Promise<void> {
    this.#failures++;
    if (hasStatus(cause, 404)) this.#around.served.prompt();
    if (hasStatus(cause, 403)) this.#report("Forbidden", cause);
    else if (this.#failures >= FAILURES_BEFORE_UNREADY || Date.now() - this.#heardAt > 45_000)
      this.#report("Failing", cause);
    const askedFor = cause instanceof ApiError ? Math.min(cause.retryAfterMs, 60_000) : 0;
    await pause(Math.max(backoffMs(this.#failures, 100, MAX_BACKOFF_MS), askedFor), signal);
  }

  #report(phase: Phase, cause: unknown): void {
    const message = messageOf(cause);
    if (phase === this.status.phase && message === this.status.message) return;
    this.status = { phase, message };
    this.#around.onStatus(this.kind);
  }
}

/** A failure on the API server's side of a list. Any other is the log's, and ends the term. */
class ListError extends Error {}

async function* blamingTheList<Page>(pages: AsyncIterable<Page>): AsyncGenerator<Page> {
  try {
    yield* pages;
  } catch (cause) {
    throw new ListError("The list failed", { cause });
  }
}
