import { isDeepStrictEqual } from "node:util";

type Members = Readonly<Record<string, unknown>>;

const ANNOTATIONS = ["title", "description", "examples"];

/**
 * How one set of JSON Schemas, by name, breaks with an earlier one. Old subscribers read new events and new code reads
 * old recordings, so widening breaks as narrowing does: only new names and new optional fields are compatible.
 */
export function breakingChanges(before: Members, after: Members, path = ""): string[] {
  return Object.entries(before).flatMap(([name, schema]) =>
    Object.hasOwn(after, name) ? compare(schema, after[name], path + name) : [`${path}${name} was removed`],
  );
}

function compare(before: unknown, after: unknown, path: string): string[] {
  if (!isMembers(before) || !isMembers(after)) return isDeepStrictEqual(before, after) ? [] : [`${path} changed`];
  return Object.keys({ ...before, ...after }).flatMap((keyword) => {
    const [was, is] = [before[keyword], after[keyword]];
    if (ANNOTATIONS.includes(keyword)) return [];
    if (keyword === "properties" && isMembers(was) && isMembers(is)) return breakingChanges(was, is, `${path}/`);
    if (keyword === "required") {
      return [
        ...missing(was, is).map((name) => `${path}/${name} is no longer required`),
        ...missing(is, was).map((name) => `${path}/${name} is newly required`),
      ];
    }
    if (keyword === "enum" && missing(was, is).length + missing(is, was).length === 0) return [];
    if (keyword === "anyOf" && Array.isArray(was) && Array.isArray(is) && was.length === is.length) {
      return was.flatMap((option, index) => compare(option, is[index], path));
    }
    if (isMembers(was) && isMembers(is)) return compare(was, is, `${path}/*`);
    return isDeepStrictEqual(was, is) ? [] : [`${path} changed its ${keyword}`];
  });
}

function missing(values: unknown, from: unknown): string[] {
  const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return list(values)
    .filter((value) => !list(from).includes(value))
    .map(String);
}

function isMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
