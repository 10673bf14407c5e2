import fc from "fast-check";
import { expect, it } from "vitest";
import { covering, matches } from "./filters.ts";

it.each([
  ["a.b", "a.b", true],
  ["a.*", "a.b", true],
  ["a.b", "a.B", false],
  ["a.*", "a.b.c", false],
  ["a.*", "a", false],
])("%s matches %s: %s", (filter, subject, want) => {
  expect(matches(filter.split("."), subject.split("."))).toBe(want);
});

it.each([
  [["a.b.*"], "a.b.*"],
  [["a.b.c", "a.x.c"], "a.*.c"],
  [["a.*.c", "a.b.x"], "a.*.*"],
])("covers %j with no more than %s", (filters, want) => {
  expect(covering(filters.map((filter) => filter.split(".")))).toBe(want);
});

it("covers every subject that any of the filters matches", () => {
  const filter = fc.array(fc.constantFrom("a", "b", "*"), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(filter, { minLength: 1, maxLength: 4 }), fc.constantFrom("a", "b", "c"), (filters, token) => {
      const subjects = filters.map((tokens) => tokens.map((part) => (part === "*" ? token : part)));
      expect(subjects.filter((subject) => !matches(covering(filters).split("."), subject))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
