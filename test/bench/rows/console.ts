import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { HEARTH_BIN } from "../../support/product.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { recording } from "../recording.ts";
import { OBJECTS_PER_TENANT } from "../tenants.ts";

const PAGES = [
  "overview?",
  "applications?",
  "application?namespace=tenant-7&release=app7-shop&",
  "events?",
  "ovn?",
  "dashboard?",
];
const DEADLINE_MS = 300_000;

export const consolePages: Benchmark<"time" | "size"> = {
  rows: {
    time: { name: "Console at 150,000 objects, slowest page ms, beside 15,000", bound: "value at most", target: 1000 },
    size: { name: "Console at 150,000 objects, largest page kB, against 15,000", bound: "at most", target: 1.1 },
  },

  async measure({ quick, defer, progress }) {
    const folder = await mkdtemp(join(tmpdir(), "hearth-bench-"));
    defer(() => rm(folder, { recursive: true }));
    const worstAt = async (objects: number): Promise<{ ms: number; kB: number }> => {
      const file = join(folder, `${objects}.jsonl`);
      await writeFile(file, recording(Math.ceil(objects / OBJECTS_PER_TENANT), 1));
      const server = spawn(process.execPath, [HEARTH_BIN, "console", "--from", file], {
        stdio: ["ignore", "pipe", "inherit"],
        timeout: DEADLINE_MS,
      });
      defer(() => void server.kill());
      for await (const line of createInterface(server.stdout)) {
        const pages = [];
        for (const page of PAGES) pages.push(await measurePage(`${line.split(" ")[1]}/api/${page}`));
        progress(`Console, ${objects} objects: ${pages.map(({ ms }) => Math.round(ms)).join(", ")} ms`);
        return { ms: Math.max(...pages.map(({ ms }) => ms)), kB: Math.max(...pages.map(({ kB }) => kB)) };
      }
      throw new Error("The console did not start");
    };
    const [small, large] = [await worstAt(quick ? 4000 : 15_000), await worstAt(quick ? 40_000 : 150_000)];
    return { time: { value: large.ms, baseline: small.ms }, size: { value: large.kB, baseline: small.kB } };
  },
};

/** Each round asks at another address, so that no answer is reused. */
async function measurePage(url: string): Promise<{ ms: number; kB: number }> {
  const times: number[] = [];
  let text = "";
  for (let round = 0; round < 3; round++) {
    const startedAt = performance.now();
    text = await (await fetch(`${url}round=${round}`)).text();
    times.push(performance.now() - startedAt);
    if (!text.includes('"data":')) throw new Error(`${url} gave ${text}`);
  }
  return { ms: percentile(times, 50), kB: text.length / 1000 };
}
