import { join } from "node:path";
import { startChild } from "../child.ts";
import { findExecutable, pathDirectories } from "./executables.ts";
import type { FillContext } from "./source.ts";

/** Runs a tool from PATH to its end, with the user's environment, so that their mirrors and proxies apply. */
export async function runTool(
  name: string,
  args: readonly string[],
  { scratch, signal }: FillContext,
  env: NodeJS.ProcessEnv = {},
): Promise<void> {
  const program = await findExecutable(name, pathDirectories());
  if (!program) throw new Error(`${name} is not on PATH`);
  signal.throwIfAborted();
  const child = startChild({ program, args, env: { ...process.env, ...env }, logFile: join(scratch, "tools.log") });
  const abort = (): void => child.signal("SIGKILL");
  signal.addEventListener("abort", abort);
  const exit = await child.exited;
  signal.removeEventListener("abort", abort);
  signal.throwIfAborted();
  if (!exit.ok) throw new Error(`${name} ${exit.description}:\n${await child.logTail()}`);
}
