import { hash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { ClusterName, escapeToken, MAX_TOKEN_LENGTH, subjectFilter, subjectOf } from "./subject.ts";

const codeUnit = fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit));
const awkward = fc.constantFrom(..."a_%.*>~ \n2E".split(""), "%2E", "\ud800", "\udc00", "\ufffd", "é");
const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 400, size: "max" }),
  fc.string({ unit: codeUnit }),
  fc.string({ unit: awkward, maxLength: 3 }),
);

it.each([
  ["", "_"],
  ["_", "%5F"],
  ["HelmRelease", "HelmRelease"],
  ["networking.k8s.io", "networking%2Ek8s%2Eio"],
  ["a b\r\n*>", "a%20b%0D%0A%2A%3E"],
  ["%2E~", "%252E%7E"],
  ["é🔥", "%C3%A9%F0%9F%94%A5"],
  ["\ud800", "%ED%A0%80"],
  ["a".repeat(255), "a".repeat(255)],
])("escapes %j", (given, want) => {
  expect(escapeToken(given)).toBe(want);
});

it.each([222, 221, 220])("cuts a long token after %i letters, never inside an escape, and ends it in a hash", (n) => {
  const whole = `${"a".repeat(n)}${"%2E".repeat(50)}`;
  expect(escapeToken(`${"a".repeat(n)}${".".repeat(50)}`)).toBe(
    `${"a".repeat(n)}~${hash("sha256", whole).slice(0, 32)}`,
  );
});

it("makes any text one valid token", () => {
  fc.assert(
    fc.property(text, (given) => {
      const token = escapeToken(given);
      expect(token).toMatch(/^(_|([A-Za-z0-9-]|%[0-9A-F]{2})+(~[0-9a-f]{32})?)$/);
      expect(token.length).toBeLessThanOrEqual(MAX_TOKEN_LENGTH);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("gives different texts different tokens, also when they differ only beyond the cut", () => {
  const texts = new Set(fc.sample(text, { seed: 2, numRuns: 2000 }).flatMap((end) => [end, "x".repeat(250) + end]));
  expect(new Set([...texts].map(escapeToken)).size).toBe(texts.size);
});

it("is undone by any URL decoder", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 1, maxLength: 20 }), (given) => {
      expect(decodeURIComponent(escapeToken(given))).toBe(given);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

it("writes a wildcard only for a part that is left out", () => {
  const address = { cluster: "prod", topic: "object", namespace: "", group: "", kind: "Node", name: "*" } as const;
  expect(subjectOf(address)).toBe("hearth.v1.prod.object._._.Node.%2A");
  expect(subjectFilter({ cluster: "prod", namespace: "tenant-a" })).toBe("hearth.v1.prod.*.tenant-a.*.*.*");
});

it.each(["", "a.b", "a b", "*", ">", "a_b", "prod\n", "a".repeat(64)])("refuses the cluster name %j", (name) => {
  expect(ClusterName.safeParse(name).success).toBe(false);
});
