import { z } from "zod";

export const MAX_SCHEMA_LENGTH = 512 * 1024;
export const MAX_SCHEMA_DEPTH = 64;
export const MAX_SCHEMA_VALUES = 20_000;

/** What the dashboard reads of a JSON Schema. */
export interface Schema {
  readonly type?: string | undefined;
  readonly default?: unknown;
  readonly enum?: readonly unknown[] | undefined;
  readonly properties?: Readonly<Record<string, Schema>> | undefined;
  readonly items?: Schema | undefined;
  readonly anyOf?: readonly Schema[] | undefined;
  readonly "x-kubernetes-int-or-string"?: boolean | undefined;
}

/** A keyword in a form that is not read here, such as a list of types or `items: true`, is passed over. */
const Inner: z.ZodType<Schema> = z.lazy(() => Node.catch({}));
const Node = z.object({
  type: z.string().optional().catch(undefined),
  default: z.unknown().optional(),
  enum: z.array(z.unknown()).optional().catch(undefined),
  properties: z.record(z.string(), Inner).optional().catch(undefined),
  items: Inner.optional(),
  anyOf: z.array(Inner).optional().catch(undefined),
  "x-kubernetes-int-or-string": z.boolean().optional().catch(undefined),
});

function isWithinLimits(json: unknown): boolean {
  let values = 0;
  const visit = (value: unknown, depth: number): boolean =>
    ++values <= MAX_SCHEMA_VALUES &&
    depth <= MAX_SCHEMA_DEPTH &&
    (typeof value !== "object" || value === null || Object.values(value).every((inner) => visit(inner, depth + 1)));
  return visit(json, 0);
}

/** `openAPISchema`, which is JSON in a string. */
export const SchemaText = z
  .string("must be JSON text; for an application without settings, {}")
  .max(MAX_SCHEMA_LENGTH, `is longer than the limit of ${MAX_SCHEMA_LENGTH} characters`)
  .transform((text, context): unknown => {
    try {
      return JSON.parse(text.replace(/^\uFEFF/, ""));
    } catch (cause) {
      context.addIssue(
        text.trim() === ""
          ? "is empty; for an application without settings, write {}"
          : `is not valid JSON: ${String(cause).slice(0, 160)}`,
      );
      return z.NEVER;
    }
  })
  .refine(isWithinLimits, {
    message: `has more than ${MAX_SCHEMA_VALUES} values or ${MAX_SCHEMA_DEPTH} levels`,
    abort: true,
  })
  .pipe(Node);

/** In key order, so that nothing depends on how the JSON was written. */
export function sortedEntries<Value>(map: Readonly<Record<string, Value>> | undefined): [string, Value][] {
  return Object.entries(map ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
}
