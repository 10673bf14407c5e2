import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Benchmark, percentile } from "../benchmark.ts";
import { CHECKPOINTED, PODS_PER_TENANT, recording } from "../recording.ts";
import { BASELINES, HEARTH } from "../rig.ts";

const VERSIONS = 10;

export const replaySpeed: Benchmark<"speed"> = {
  rows: { speed: { name: "Replay, events a second, against only parsing the file", bound: "at least", target: 0.5 } },

  async measure({ quick, defer, progress }) {
    const tenants = quick ? 300 : 3000;
    const folder = await mkdtemp(join(tmpdir(), "hearth-bench-"));
    defer(() => rm(folder, { recursive: true }));
    const file = join(folder, "recording.jsonl");
    await writeFile(file, recording(tenants, VERSIONS));
    const events = 1 + CHECKPOINTED.length + tenants * (3 + PODS_PER_TENANT * VERSIONS);

    const rateOf = async (args: string[], proof: string): Promise<number> => {
      const startedAt = performance.now();
      const { stdout } = await promisify(execFile)(process.execPath, args);
      if (!stdout.includes(proof)) throw new Error(`Expected ${proof} from ${args.join(" ")}, and got ${stdout}`);
      return (1000 * events) / (performance.now() - startedAt);
    };
    const [hearth, parser]: [number[], number[]] = [[], []];
    for (let round = 1; round <= (quick ? 1 : 3); round++) {
      progress(`Replay: round ${round}, ${events} events`);
      hearth.push(await rateOf([HEARTH, "replay", file], `${tenants * PODS_PER_TENANT} with an application`));
      parser.push(await rateOf([join(BASELINES, "parse-lines.js"), file], String(events + 2)));
    }
    return { speed: { value: percentile(hearth, 50), baseline: percentile(parser, 50) } };
  },
};
