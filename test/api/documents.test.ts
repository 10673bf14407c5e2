import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fromFile, Parser } from "@asyncapi/parser";
import { expect, it } from "vitest";
import { z } from "zod";
import { breakingChanges } from "./compatibility.ts";
import { asyncApi, jsonSchemas } from "./documents.ts";

const API = join(import.meta.dirname, "../../docs/api");
const schemas = jsonSchemas();
const text = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

it("has current files in docs/api (to regenerate: npx vitest run test/api/documents --update)", async () => {
  await expect(text(asyncApi())).toMatchFileSnapshot(join(API, "asyncapi.json"));
  for (const [type, schema] of Object.entries(schemas))
    await expect(text(schema)).toMatchFileSnapshot(join(API, "schemas", `${type}.json`));
});

it("is valid to AsyncAPI's parser, with a message and a file for each type", async () => {
  const { document, diagnostics } = await fromFile(new Parser(), join(API, "asyncapi.json")).parse();
  const errorsAndWarnings = diagnostics.filter(({ severity }) => Number(severity) <= 1);
  expect(errorsAndWarnings).toEqual([]);
  const types = Object.keys(schemas).toSorted();
  const payloads = document!
    .allMessages()
    .all()
    .map((message) => message.payload()!.properties()!.type!.const());
  expect(new Set(payloads)).toEqual(new Set(types));
  expect(readdirSync(join(API, "schemas")).toSorted()).toEqual(types.map((type) => `${type}.json`));
});

it("is compatible with the first version", () => {
  const first = JSON.parse(readFileSync(join(import.meta.dirname, "../data/event-schemas-v1.json"), "utf8"));
  expect(Object.keys(first)).toHaveLength(18);
  expect(breakingChanges(first, schemas)).toEqual([]);
});

const item = z.object({ id: z.string() });
const base = z.object({
  name: z.string(),
  mode: z.enum(["a", "b"]),
  items: z.array(item).nullable(),
  n: z.number().optional(),
});
const only = (schema: z.ZodType) => ({ e: z.toJSONSchema(schema, { target: "draft-7", io: "input" }) });
const changed = (shape: z.ZodRawShape) => only(base.extend(shape));

it.each([
  ["a new type", { ...only(base), f: {} }, []],
  ["a new optional field", changed({ more: z.string().optional() }), []],
  ["a new nested optional field", changed({ items: z.array(item.extend({ x: z.int().optional() })).nullable() }), []],
  ["a description", changed({ name: z.string().describe("Its name") }), []],
  ["reordered values", changed({ mode: z.enum(["b", "a"]) }), []],
  ["a removed type", {}, ["e was removed"]],
  ["a removed field", only(base.omit({ n: true })), ["e/n was removed"]],
  ["a field made optional", changed({ name: z.string().optional() }), ["e/name is no longer required"]],
  ["a field made required", changed({ n: z.number() }), ["e/n is newly required"]],
  ["a new limit", changed({ name: z.string().max(5) }), ["e/name changed its maxLength"]],
  ["fewer values", changed({ mode: z.enum(["a"]) }), ["e/mode changed its enum"]],
  ["more values", changed({ mode: z.enum(["a", "b", "c"]) }), ["e/mode changed its enum"]],
  [
    "a nested type",
    changed({ items: z.array(z.object({ id: z.number() })).nullable() }),
    ["e/items/*/id changed its type"],
  ],
  ["a closed object", only(base.strict()), ["e changed its additionalProperties"]],
])("judges %s", (_, after, want) => {
  expect(breakingChanges(only(base), after)).toEqual(want);
});
