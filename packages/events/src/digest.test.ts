import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Digest, type Version } from "./digest.ts";
import { changeId } from "./topics/object.ts";

const versions = fc.uniqueArray(fc.record({ uid: fc.uuid(), resourceVersion: fc.nat().map(String) }), {
  selector: ({ uid }) => uid,
  minLength: 1,
});

function digestOf(toggled: readonly Version[]) {
  const digest = new Digest();
  for (const version of toggled) digest.toggle(version);
  return digest.toString();
}

it("is zero for no objects", () => {
  expect(digestOf([])).toBe("0000000000000000");
});

it("follows the documented formula, in any order", () => {
  fc.assert(
    fc.property(versions, (set) => {
      const xor = set
        .map(({ uid, resourceVersion }) => createHash("sha256").update(`${uid}/${resourceVersion}`).digest())
        .reduce((sum, bytes) => sum ^ bytes.readBigUInt64BE(), 0n);
      expect([digestOf(set), digestOf(set.toReversed())]).toEqual(Array(2).fill(xor.toString(16).padStart(16, "0")));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it("forgets what is taken out, and tells a missing, changed or recreated object", () => {
  fc.assert(
    fc.property(versions, (set) => {
      const [first, rest] = [set[0]!, set.slice(1)];
      expect(digestOf([...set, first])).toBe(digestOf(rest));
      const variants = [[], [first], [{ ...first, resourceVersion: "next" }], [{ ...first, uid: "another" }]];
      expect(new Set(variants.map((variant) => digestOf([...variant, ...rest]))).size).toBe(4);
    }),
    { seed: 2 },
  );
});

it("gives a change an id from its cluster, uid, version and whether it is a deletion", () => {
  const idOf = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 32);
  expect(changeId("prod", { uid: "u", resourceVersion: "7" }, false)).toBe(idOf("prod/u/7/live"));
  expect(changeId("prod", { uid: "u", resourceVersion: "7" }, true)).toBe(idOf("prod/u/7/deleted"));
});
