import { hash } from "node:crypto";
import type { Subjects, Term } from "@hearth/bus";
import {
  type Basis,
  envelope,
  type HearthEvent,
  isLineageEvent,
  type LineageEvent,
  type Mode,
  type ObjectRef,
  type Origin,
  type Projection,
  refOf,
  subjectFilter,
  subjectOf,
  withinLimit,
} from "@hearth/events";
import type { Verdict } from "@hearth/platform";
import type { WriteResult } from "./writer.ts";

type Data = LineageEvent["data"];
type Outcome = Pick<Data, "visible" | "evidence" | "rule" | "write" | "conflict" | "application">;

/** What the log says of an object that has not been deleted. */
interface Logged {
  readonly object: Data["object"];
  readonly isAttributed: boolean;
  readonly signature: string;
}

export interface Occasion {
  readonly causationid: string | undefined;
  readonly basis: Basis;
}

function signatureOf({ application, visible, evidence, rule, write, conflict }: Outcome, mode: Mode): string {
  const owner = application && [application.kind, application.namespace, application.name];
  const hops = evidence.map(({ via, kind, namespace, name }) => [via, kind, namespace, name]);
  // What was written is history; what would be written is state.
  const pending = mode === "observe" ? [write?.labels, write?.annotations] : undefined;
  return hash("sha256", JSON.stringify([owner, visible, hops, rule, conflict?.manager, pending]), "base64").slice(
    0,
    16,
  );
}

function loggedBy(event: HearthEvent): Logged | undefined {
  if (!isLineageEvent(event) || event.data.reason === "deleted") return undefined;
  const { data } = event;
  const isAttributed = data.reason === undefined;
  return {
    object: data.object,
    isAttributed,
    signature: signatureOf({ ...data, application: isAttributed ? data.application : null }, data.basis.mode),
  };
}

/** The lineage topic for one term. It publishes only what differs from the log, so a restart causes no flood. */
export class Attributions {
  readonly #subjects: Subjects<Logged>;
  readonly #origin: Origin;

  private constructor(subjects: Subjects<Logged>, origin: Origin) {
    this.#subjects = subjects;
    this.#origin = origin;
  }

  static async open(term: Term, origin: Origin, owns: (namespace: string) => boolean): Promise<Attributions> {
    const isOurs = (subject: string): boolean => owns(subject.split(".", 5)[4] ?? "");
    return new Attributions(
      await term.open(subjectFilter({ cluster: origin.cluster, topic: "lineage" }), loggedBy, isOurs),
      origin,
    );
  }

  *objects(): Generator<ObjectRef> {
    for (const [, { object }] of this.#subjects.live()) yield object;
  }

  of(ref: ObjectRef): Logged | undefined {
    return this.#subjects.state(this.#subjectOf(ref));
  }

  /** Whether the log already has this verdict, with nothing else to tell. */
  has(object: Projection, verdict: Verdict, result: WriteResult, mode: Mode): boolean {
    const logged = this.of(refOf(object));
    if (!logged) return !verdict.application && !result.write && !result.conflict;
    return logged.signature === signatureOf(outcomeOf(verdict, result), mode);
  }

  async record(object: Projection, verdict: Verdict, result: WriteResult, occasion: Occasion): Promise<void> {
    const { mode } = occasion.basis;
    if (this.has(object, verdict, result, mode) && (mode === "observe" || !result.write)) return;
    const ref = refOf(object);
    const outcome = outcomeOf(verdict, result);
    const data: Data = { object: { ...ref, uid: object.metadata.uid }, ...outcome, basis: occasion.basis };
    if (!verdict.application)
      Object.assign(data, { reason: "unproven", application: (await this.#last(ref))?.data.application ?? null });
    const type = result.conflict ? "conflict" : verdict.application ? "attributed" : "released";
    await this.#publish(`hearth.lineage.${type}`, object.apiVersion, data, occasion);
  }

  /** Ends the object's subject, naming its last application. */
  async recordDeletion(ref: ObjectRef, occasion: Occasion): Promise<void> {
    const last = await this.#last(ref);
    if (!last) throw new Error(`The log no longer has the attribution of ${ref.kind} ${ref.namespace}/${ref.name}`);
    const { object, application, evidence } = last.data;
    const data: Data = { object, application, visible: false, evidence, reason: "deleted", basis: occasion.basis };
    await this.#publish("hearth.lineage.released", last.apiversion, data, occasion);
  }

  async #last(ref: ObjectRef): Promise<LineageEvent | undefined> {
    const event = this.of(ref) && (await this.#subjects.lastEvent(this.#subjectOf(ref)));
    return event && isLineageEvent(event) ? event : undefined;
  }

  async #publish(
    type: LineageEvent["type"],
    apiversion: string | undefined,
    data: Data,
    { causationid }: Occasion,
  ): Promise<void> {
    const { kind, namespace, name } = data.object;
    const event: LineageEvent = {
      ...envelope(this.#origin, type),
      apiversion,
      kind,
      namespace,
      name,
      causationid,
      recovered: causationid ? undefined : true,
      data,
    };
    await this.#subjects.publish(this.#subjectOf(data.object), withinLimit(event, this.#subjects.maxEventBytes));
  }

  #subjectOf({ namespace, group, kind, name }: ObjectRef): string {
    return subjectOf({ cluster: this.#origin.cluster, topic: "lineage", namespace, group, kind, name });
  }
}

function outcomeOf({ application, visible, chain, visibility }: Verdict, { write, conflict }: WriteResult): Outcome {
  return { application: application ?? null, visible, evidence: [...chain], rule: visibility?.rule, write, conflict };
}
