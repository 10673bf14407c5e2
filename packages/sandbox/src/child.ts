import { spawn } from "node:child_process";
import { closeSync, createReadStream, fstatSync, openSync } from "node:fs";
import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { guardProcessGroup } from "./guards.ts";

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Both output streams are appended here. */
  readonly logFile: string;
}

export interface Exit {
  readonly ok: boolean;
  /** Completes a sentence about the program: "exited with code 1". */
  readonly description: string;
}

export interface Child {
  readonly pid: number | undefined;
  /** Undefined while it runs. */
  readonly exit: Exit | undefined;
  readonly exited: Promise<Exit>;
  /** Signals the program and whatever it started. */
  signal(name: NodeJS.Signals): void;
  /** The last lines that this run wrote. */
  logTail(): Promise<string>;
}

const TAIL_BYTES = 8192;
const TAIL_LINES = 15;

/** Starts a program that cannot outlive this process, and that a terminal's Ctrl-C does not reach. */
export function startChild({ program, args, env, logFile }: Command): Child {
  const log = openSync(logFile, "a", 0o600);
  const logStart = fstatSync(log).size;
  let child;
  try {
    child = spawn(program, args, { detached: true, env, stdio: ["ignore", log, log] });
  } finally {
    closeSync(log);
  }
  const { pid } = child;
  const release = pid === undefined ? undefined : guardProcessGroup(pid);
  let exit: Exit | undefined;
  const exited = new Promise<Exit>((resolve) => {
    const finish = (ok: boolean, description: string): void => {
      release?.();
      exit = { ok, description };
      resolve(exit);
    };
    child.once("error", (error) => finish(false, `could not be run (${error.message})`));
    child.once("exit", (code, signal) =>
      finish(code === 0, signal ? `was ended by ${signal}` : `exited with code ${code}`),
    );
  });
  return {
    pid,
    exited,
    get exit() {
      return exit;
    },
    signal(name) {
      // Until `exit` is set the leader has not been reaped, so the group's id is still ours.
      if (pid !== undefined && !exit) process.kill(-pid, name);
    },
    logTail: () => readTail(logFile, logStart),
  };
}

async function readTail(file: string, from: number): Promise<string> {
  const { size } = await stat(file);
  const tail = await text(createReadStream(file, { start: Math.max(from, size - TAIL_BYTES) }));
  return tail.trimEnd().split("\n").slice(-TAIL_LINES).join("\n");
}
