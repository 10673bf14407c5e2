import type { Benchmark } from "./benchmark.ts";
import { firstSync } from "./rows/first-sync.ts";
import { podCreate } from "./rows/pod-create.ts";

export const BENCHMARKS: readonly Benchmark[] = [podCreate, firstSync];
