import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { messageOf } from "@hearth/runtime";
import { type Benchmark, judge, type Result, type Row } from "./benchmark.ts";
import { BENCHMARKS } from "./benchmarks.ts";
import { asJson, asTable } from "./report.ts";

const USAGE = "Usage: npm run --silent bench -- [--quick] [--json] [--only TEXT] [--profile FOLDER]";

function progress(message: string): void {
  process.stderr.write(`${message}\n`);
}

function fail(error: unknown): undefined {
  progress(`bench: ${messageOf(error)}`);
  process.exitCode = 2;
}

interface Flags {
  quick: boolean;
  json: boolean;
  only: string;
  profile?: string;
}

function readFlags(): Flags {
  try {
    return parseArgs({
      options: {
        quick: { type: "boolean", default: false },
        json: { type: "boolean", default: false },
        only: { type: "string", default: "" },
        profile: { type: "string" },
      },
    }).values;
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\n${USAGE}`);
  }
}

async function run(benchmark: Benchmark, { quick, profile: profiles }: Flags): Promise<Result[]> {
  const cleanUps: (() => unknown)[] = [];
  try {
    const measured = await benchmark.measure({
      quick,
      profiles,
      progress,
      defer: (cleanUp) => cleanUps.unshift(cleanUp),
    });
    return Object.entries(benchmark.rows).map(([key, row]) => {
      const figures = measured[key];
      if (!figures) throw new Error(`Nothing was measured for "${row.name}"`);
      return judge(row, figures);
    });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

async function main(): Promise<void> {
  const flags = readFlags();
  const { quick, json, only } = flags;
  const isWanted = ({ name }: Row): boolean => name.toLowerCase().includes(only.toLowerCase());
  const chosen = BENCHMARKS.filter(({ rows }) => Object.values(rows).some(isWanted));
  if (chosen.length === 0) {
    const names = BENCHMARKS.flatMap(({ rows }) => Object.values(rows).map(({ name }) => `  ${name}`));
    throw new Error([`No row's name contains "${only}". Give --only a part of one of these:`, ...names].join("\n"));
  }
  progress(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}`);
  if (quick) progress("Quick run: the targets are set for the full size.");
  const results: Result[] = [];
  for (const benchmark of chosen) results.push(...((await run(benchmark, flags).catch(fail)) ?? []).filter(isWanted));
  process.stdout.write(`${json ? asJson(results) : asTable(results)}\n`);
}

await main().catch(fail);
