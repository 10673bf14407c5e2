import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "@hearth/runtime";
import { type Child, freePort, installCrds, type Sandbox, startChild, startSandbox, waitUntil } from "@hearth/sandbox";
import { type ClusterClient, clusterClient } from "../support/cluster.ts";
import type { Context } from "./benchmark.ts";

// Relative to the bundle, test/dist/bench.js.
export const HEARTH = fileURLToPath(new URL("../../packages/cli/bin/hearth.js", import.meta.url));
export const BASELINES = fileURLToPath(new URL("baselines", import.meta.url));

const WAIT_MS = 30_000;
const REQUEST_MS = 30_000;
/** Linux reports CPU time in these, whatever the kernel's own tick. */
const TICKS_PER_SECOND = 100;

export interface Usage {
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

/** A Node process under measurement. */
export class Program {
  readonly #name: string;
  readonly #child: Child;

  constructor(name: string, args: readonly string[], { directory }: Sandbox) {
    this.#name = name;
    this.#child = startChild({ program: process.execPath, args, env: {}, logFile: join(directory, `${name}.log`) });
  }

  /** Retries `check`, which may throw. Fails with the program's log if it exits first, or time runs out. */
  async until(what: string, check: () => Promise<boolean>, timeoutMs = WAIT_MS): Promise<void> {
    let problem = "";
    const attempt = (): Promise<boolean> =>
      check().catch((cause: unknown) => {
        problem = ` (last error: ${messageOf(cause)})`;
        return false;
      });
    const inTime = await waitUntil(async () => this.#child.exit !== undefined || attempt(), timeoutMs);
    if (inTime && !this.#child.exit) return;
    const outcome = this.#child.exit?.description ?? `took over ${timeoutMs / 1000} s`;
    throw new Error(
      `Waited for ${this.#name} to ${what}, but it ${outcome}${problem}:\n${await this.#child.logTail()}`,
    );
  }

  /** Since it started, over all its threads. Not getrusage, whose peak includes the parent's memory at the fork. */
  usage(): Usage {
    if (process.platform !== "linux") throw new Error("CPU and memory are read from /proc. Run this row on Linux.");
    const read = (file: string): string => readFileSync(`/proc/${this.#child.pid}/${file}`, "utf8");
    const [userTicks, systemTicks] = read("stat")
      .replace(/^.*\) /, "")
      .split(" ")
      .slice(11, 13);
    return {
      cpuSeconds: (Number(userTicks) + Number(systemTicks)) / TICKS_PER_SECOND,
      peakMegabytes: (Number(/VmHWM:\s*(\d+)/.exec(read("status"))?.[1]) * 1024) / 1e6,
    };
  }

  async kill(): Promise<void> {
    this.#child.signal("SIGKILL");
    await this.#child.exited;
  }
}

export interface RunningService {
  readonly program: Program;
  /** Serves /readyz and /metrics. */
  readonly health: string;
  ready(): Promise<void>;
}

/** A sandbox without controllers, and the programs on it. All of it ends with the benchmark. */
export interface Rig {
  readonly sandbox: Sandbox;
  readonly cluster: ClusterClient;
  /** The built `hearth run NAME`. */
  service(name: string, ...flags: string[]): Promise<RunningService>;
  /** Any other command of the built `hearth`. */
  command(name: string, ...args: string[]): Program;
  /** A program in bench/baselines. */
  baseline(name: string, ...args: string[]): Program;
}

export async function startRig({ progress, defer }: Context): Promise<Rig> {
  const sandbox = await startSandbox({ controllers: false, progress });
  defer(() => sandbox.close());
  await installCrds(sandbox.kubeconfig);
  const cluster = clusterClient(sandbox.kubeconfig, "bench");
  defer(cluster.close);
  const start = (name: string, args: string[]): Program => {
    const program = new Program(name, args, sandbox);
    defer(() => program.kill());
    return program;
  };
  return {
    sandbox,
    cluster,
    command: (name, ...args) => start(name, [HEARTH, name, ...args]),
    baseline: (name, ...args) => start(name, [join(BASELINES, `${name}.js`), ...args]),
    async service(name, ...flags) {
      const address = `127.0.0.1:${await freePort()}`;
      const connection = ["--kubeconfig", sandbox.kubeconfig, "--nats-url", sandbox.nats.url];
      const program = start(name, [
        HEARTH,
        "run",
        name,
        ...connection,
        "--health-probe-bind-address",
        address,
        ...flags,
      ]);
      const health = `http://${address}`;
      const isReady = (): Promise<boolean> => get(`${health}/readyz`).then(() => true);
      return { program, health, ready: () => program.until("be ready", isReady) };
    },
  };
}

/** The sum of a metric's series. One that is not declared is an error, never a zero. */
export async function metric(origin: string, name: string): Promise<number> {
  const lines = (await get(`${origin}/metrics`)).split("\n");
  if (!lines.some((line) => line.startsWith(`# TYPE ${name} `))) throw new Error(`${origin} has no metric ${name}`);
  return lines
    .filter((line) => line.split(/[{ ]/)[0] === name)
    .reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

async function get(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_MS) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return text;
}
