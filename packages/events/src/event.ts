import { z } from "zod";
import { InputError, parseAs, parseJson } from "./json.ts";
import { isOnTopic } from "./subject.ts";
import { BrandingPublishedEvent, BrandingRejectedEvent } from "./topics/branding.ts";
import { DashboardEvent } from "./topics/dashboard.ts";
import { LineageEvent } from "./topics/lineage.ts";
import { ObjectEvent } from "./topics/object.ts";
import { OvnFindingEvent, OvnObservedEvent } from "./topics/ovn.ts";
import { StatusEvent } from "./topics/service.ts";
import { CheckpointEvent, GapEvent } from "./topics/watch.ts";

export const SCHEMAS = [
  ObjectEvent,
  CheckpointEvent,
  GapEvent,
  LineageEvent,
  DashboardEvent,
  BrandingPublishedEvent,
  BrandingRejectedEvent,
  OvnObservedEvent,
  OvnFindingEvent,
  StatusEvent,
] as const;
export type HearthEvent = z.infer<(typeof SCHEMAS)[number]>;

/** Each schema is compiled when it is first needed. */
const knownTypes = new Map<string, { topic: string; schema: () => z.ZodType<HearthEvent> }>(
  SCHEMAS.flatMap((schema) => {
    const { type } = schema.shape;
    let compiled: z.ZodType<HearthEvent> | undefined;
    const compile = (): z.ZodType<HearthEvent> => (compiled ??= z.compile(schema));
    return ("options" in type ? type.options : [type.value]).map(
      (name) => [name, { topic: name.split(".")[1] ?? "", schema: compile }] as const,
    );
  }),
);

const Typed = z.compile(z.object({ type: z.string() }));

/**
 * Returns undefined for a type that this version does not know, and throws an InputError for a malformed event. Given
 * the message's subject, it also refuses an event of another topic: permissions to publish go by the subject alone.
 */
export function parseEvent(payload: Uint8Array, subject?: string): HearthEvent | undefined {
  return eventFrom(parseJson(payload), subject);
}

/** `parseEvent`, for JSON that is parsed already. */
export function eventFrom(json: unknown, subject?: string): HearthEvent | undefined {
  const { type } = parseAs(Typed, json, "the event");
  const known = knownTypes.get(type);
  if (!known) return undefined;
  if (subject !== undefined && !isOnTopic(subject, known.topic))
    throw new InputError(`an event of type ${type} belongs on the topic ${known.topic}, and is on another`);
  return parseAs(known.schema(), json, "the event");
}

export function isObjectEvent(event: HearthEvent): event is ObjectEvent {
  return event.type.startsWith("hearth.object.");
}

export function isLineageEvent(event: HearthEvent): event is LineageEvent {
  return event.type.startsWith("hearth.lineage.");
}

export function isDashboardEvent(event: HearthEvent): event is DashboardEvent {
  return event.type.startsWith("hearth.dashboard.");
}

/** Whether nothing is left on the event's subject: the object is deleted, the finding cleared, and so on. */
export function endsItsSubject(event: HearthEvent): boolean {
  if (isLineageEvent(event)) return event.data.reason === "deleted";
  if (isDashboardEvent(event)) {
    const { action, basis } = event.data;
    return action === "gone" || action === "accepted" || (action === "deleted" && basis.mode === "enforce");
  }
  if (event.type === "hearth.branding.published") return event.data.inherits === "";
  if (event.type === "hearth.branding.rejected") return event.data.problems.length === 0;
  return event.type === "hearth.object.deleted" || event.type === "hearth.ovn.cleared";
}
