import fc from "fast-check";
import { expect, it } from "vitest";
import { LineSplitter, MAX_WATCH_LINE_BYTES } from "./watch.ts";

const line = fc.string({ unit: "binary" }).map((text) => text.replaceAll("\n", ""));

it("gives the same lines wherever the bytes are cut, and holds back an unfinished one", () => {
  fc.assert(
    fc.property(fc.array(line), line, fc.array(fc.nat()), (lines, unfinished, cuts) => {
      const bytes = Buffer.from([...lines, unfinished].join("\n"));
      const ends = [...cuts.map((cut) => cut % (bytes.length + 1)), bytes.length].sort((a, b) => a - b);
      const splitter = new LineSplitter();
      const found = ends.flatMap((end, i) => [...splitter.push(bytes.subarray(ends[i - 1] ?? 0, end))]);
      expect(found).toEqual(lines.filter(Boolean));
      expect(splitter.remainder).toBe(Buffer.byteLength(unfinished));
    }),
    { seed: 2, numRuns: 500 },
  );
});

it("limits each line, and not their sum", () => {
  const splitter = new LineSplitter();
  const longest = Buffer.alloc(MAX_WATCH_LINE_BYTES, "x");
  const push = (chunk: Buffer) => [...splitter.push(chunk)].map(({ length }) => length);
  expect([longest, Buffer.from("\n"), longest].flatMap(push)).toEqual([MAX_WATCH_LINE_BYTES]);
  expect(() => push(Buffer.from("x"))).toThrow("A watch event is longer than");
});
