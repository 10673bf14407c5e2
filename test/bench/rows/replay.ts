import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { HEARTH_BIN } from "../../support/product.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { recording } from "../recording.ts";
import { BASELINES } from "../rig.ts";
import { LABELLED_PER_TENANT } from "../tenants.ts";

const VERSIONS = 15;

export const replaySpeed: Benchmark<"speed"> = {
  rows: { speed: { name: "Replay, events a second, against only parsing the file", bound: "at least", target: 0.5 } },

  async measure({ quick, defer, progress }) {
    const tenants = quick ? 300 : 3000;
    const folder = await mkdtemp(join(tmpdir(), "hearth-bench-"));
    defer(() => rm(folder, { recursive: true }));
    const file = join(folder, "recording.jsonl");
    const lines = [...recording(tenants, VERSIONS)];
    await writeFile(file, lines.join(""));
    const events = lines.splice(0).length - 2;

    const rateOf = async (args: string[], proof: string): Promise<number> => {
      const startedAt = performance.now();
      const { stdout } = await promisify(execFile)(process.execPath, args);
      if (!stdout.includes(proof)) throw new Error(`Expected ${proof} from ${args.join(" ")}, and got ${stdout}`);
      return (1000 * events) / (performance.now() - startedAt);
    };
    const [hearth, parser]: [number[], number[]] = [[], []];
    for (let round = 1; round <= (quick ? 1 : 3); round++) {
      progress(`Replay: round ${round}, ${events} events`);
      hearth.push(await rateOf([HEARTH_BIN, "replay", file], `${tenants * LABELLED_PER_TENANT} with an application`));
      parser.push(await rateOf([join(BASELINES, "parse-lines.js"), file], String(events + 2)));
    }
    return { speed: { value: percentile(hearth, 50), baseline: percentile(parser, 50) } };
  },
};
