import { parseAs } from "@hearth/events";
import { ownValue } from "@hearth/platform";
import { applyPatch, type Operation } from "rfc6902";
import { z } from "zod";
import { StatusError } from "../http/status.ts";
import { isMap } from "../object.ts";

export const PATCH_TYPES = ["application/merge-patch+json", "application/json-patch+json"];
const MAX_OPERATIONS = 1000;
/** Each `copy` can double the document. */
const MAX_COPIED_CHARACTERS = 2 ** 20;

const Pointer = z
  .string()
  .regex(/^(\/|$)/)
  .refine((path) => !/\/(__proto__|constructor|prototype)(\/|$)/.test(path), "is not a field");
const Operations = z
  .array(
    z.union([
      z.object({ op: z.enum(["add", "replace", "test"]), path: Pointer, value: z.unknown() }),
      z.object({ op: z.literal("remove"), path: Pointer }),
      z.object({ op: z.enum(["move", "copy"]), path: Pointer, from: Pointer }),
    ]),
  )
  .max(MAX_OPERATIONS);

export function patched(object: unknown, patch: unknown, contentType: string): unknown {
  if (contentType === PATCH_TYPES[0]) return merged(object, patch);
  const result: unknown = JSON.parse(JSON.stringify(object));
  for (const operation of parseAs(Operations, patch, "The JSON patch") as Operation[]) {
    const [failure] = applyPatch(result, [operation]);
    if (failure)
      throw new StatusError(422, `The patch cannot be applied: ${operation.op} ${operation.path}: ${failure.name}`);
    if (operation.op === "copy" && JSON.stringify(result).length > MAX_COPIED_CHARACTERS)
      throw new StatusError(413, "The patch's copies make the object too large");
  }
  return result;
}

function merged(target: unknown, patch: unknown): unknown {
  if (!isMap(patch)) return patch;
  const present = isMap(target) ? target : {};
  const keys = [...new Set([...Object.keys(present), ...Object.keys(patch)])].filter(
    (key) => ownValue(patch, key) !== null,
  );
  return Object.fromEntries(
    keys.map((key) => [key, Object.hasOwn(patch, key) ? merged(ownValue(present, key), patch[key]) : present[key]]),
  );
}
