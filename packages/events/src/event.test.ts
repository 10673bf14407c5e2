import fc from "fast-check";
import { expect, it } from "vitest";
import { envelope } from "./envelope.ts";
import { parseEvent } from "./event.ts";
import { InputError, MAX_JSON_DEPTH, parseJson } from "./json.ts";
import { subjectOf, type Topic, TOPICS } from "./subject.ts";

const origin = { cluster: "prod", service: "watcher" };
const time = "2026-01-01T00:00:00.000Z";
const kind = { group: "", kind: "Pod" };
const object = { apiVersion: "v1", kind: "Pod", metadata: { name: "web", uid: "u", resourceVersion: "1" } };
const eventOf = (type: string, data: unknown) => ({ ...envelope(origin, `hearth.${type}`, "id"), time, data });
const created = eventOf("object.created", { object });
const lineage = {
  object: { ...kind, namespace: "a", name: "web", uid: "u" },
  application: null,
  visible: false,
  evidence: [],
  basis: { mode: "observe", sequence: 1, whole: [] },
};
const EVENTS = [
  ...["created", "updated", "deleted", "refreshed"].map((type) => eventOf(`object.${type}`, { object })),
  ...["attributed", "released", "conflict"].map((type) => eventOf(`lineage.${type}`, lineage)),
  eventOf("watch.checkpoint", { ...kind, installed: true, count: 0, digest: "0", through: 0, asOf: time }),
  eventOf("watch.gap", { ...kind, from: null, to: time, reason: "down" }),
  eventOf("service.status", { service: "watcher", replica: "a", mode: "observe", conditions: [] }),
];

const parse = (json: unknown) => parseEvent(Buffer.from(JSON.stringify(json)));
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

it.each(EVENTS)("reads $type, and ignores unknown fields", (event) => {
  expect(parse(event)).toEqual(event);
  expect(parse({ ...event, later: 1, data: { ...(event.data as object), later: 1 } })).toEqual(event);
});

it.each(EVENTS)("takes $type on its own topic and on no other", (event) => {
  const accepts = (cluster: string, topic: Topic) => {
    const subject = subjectOf({
      cluster,
      topic,
      namespace: "object",
      group: "watch",
      kind: "lineage",
      name: "service",
    });
    try {
      return parseEvent(Buffer.from(JSON.stringify(event)), subject) !== undefined;
    } catch (error) {
      if (error instanceof InputError && error.message.includes("belongs on the topic")) return false;
      throw error;
    }
  };
  for (const cluster of ["a", "object"])
    expect(TOPICS.filter((topic) => accepts(cluster, topic))).toEqual([event.type.split(".")[1]]);
});

it.each(["hearth.object.moved", "com.example.other", "constructor", "__proto__"])("ignores the type %s", (type) => {
  expect(parse({ type, data: 1 })).toBeUndefined();
});

it.each([
  ["an empty message", "", /not valid JSON \(0 bytes\)/],
  ["cut JSON", '{"password":"hunter2', /not valid JSON/],
  ["null", "null", /expected object/],
  ["no type", "{}", /malformed: type:/],
  ["another specversion", JSON.stringify({ ...created, specversion: "hunter2" }), /specversion/],
  ["a bad time", JSON.stringify({ ...created, time: "hunter2" }), /malformed: time:/],
  ["a bad field", JSON.stringify({ ...created, data: { object: "hunter2" } }), /data\.object: /],
  ["a megabyte of brackets", nested(500_000), /nested more than 1000 levels/],
])("refuses %s, naming the cause and quoting nothing", (_, text, cause) => {
  const attempt = () => parseEvent(Buffer.from(text));
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(cause);
  expect(attempt).not.toThrow(/hunter2/);
});

it("limits depth exactly, whatever brackets, quotes and backslashes stand in strings", () => {
  const tricky = fc.string({ unit: fc.constantFrom("[", "]", "{", "}", '"', "\\") });
  fc.assert(
    fc.property(tricky, (text) => {
      const json = (depth: number) => Buffer.from(`[${JSON.stringify(text)},${nested(depth - 1)}]`);
      expect(parseJson(json(MAX_JSON_DEPTH))).toHaveLength(2);
      expect(() => parseJson(json(MAX_JSON_DEPTH + 1))).toThrow(/nested more than/);
    }),
    { seed: 1 },
  );
});

it("throws nothing but an InputError, whatever the bytes", () => {
  const damaged = fc
    .tuple(fc.constantFrom(...EVENTS), fc.nat(), fc.nat(255))
    .map(([event, at, byte]) =>
      Buffer.from(JSON.stringify(event)).map((old, i, all) => (i === at % all.length ? byte : old)),
    );
  const anyData = fc
    .tuple(fc.constantFrom(...EVENTS), fc.jsonValue())
    .map(([event, data]) => Buffer.from(JSON.stringify({ ...event, data })));
  const outcomes = fc.sample(fc.oneof(fc.uint8Array(), damaged, anyData), { seed: 2, numRuns: 3000 }).map((bytes) => {
    try {
      return parseEvent(bytes) ? "read" : "ignored";
    } catch (error) {
      return error instanceof InputError ? "refused" : error;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(["read", "ignored", "refused"]));
});
