import type { Benchmark } from "./benchmark.ts";
import { consolePages } from "./rows/console.ts";
import { dashboardConvergence } from "./rows/dashboard.ts";
import { firstSync } from "./rows/first-sync.ts";
import { ovnNotice } from "./rows/ovn.ts";
import { podCreate } from "./rows/pod-create.ts";
import { replaySpeed } from "./rows/replay.ts";
import { replayLoad } from "./rows/replay-load.ts";

export const BENCHMARKS: readonly Benchmark[] = [
  podCreate,
  firstSync,
  ovnNotice,
  dashboardConvergence,
  replaySpeed,
  replayLoad,
  consolePages,
];
