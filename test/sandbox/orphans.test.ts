import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";

const OWNER = `
  import { connect } from "nats";
  import { startSandbox } from "@hearth/sandbox";
  const sandbox = await startSandbox();
  process.once("SIGINT", async () => {
    await (await connect({ servers: sandbox.nats.url })).close();
    await sandbox.close();
  });
  console.log(sandbox.directory);`;

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "hearth-test-"));
  await build({
    stdin: { contents: OWNER, resolveDir: import.meta.dirname },
    outfile: join(folder, "owner.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
});
afterAll(() => rm(folder, { recursive: true }));

function livingProcesses() {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" });
  return [...table.matchAll(/(\d+) +(\d+) +([^Z\s])/g)].map(([, pid, parent]) => ({ pid, parent: Number(parent) }));
}

/** Starts a program that owns a sandbox, as the leader of a process group, which is how a terminal runs it. */
async function startOwner() {
  const owner = spawn(process.execPath, [join(folder, "owner.mjs")], {
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void owner.kill("SIGKILL"));
  const exited = once(owner, "exit");
  const [directory] = await Promise.race([once(createInterface(owner.stdout), "line"), exited]);
  const children = livingProcesses().flatMap(({ pid, parent }) => (parent === owner.pid ? [pid] : []));
  const survivors = () => livingProcesses().filter(({ pid }) => children.includes(pid));
  return { group: -owner.pid!, exited, directory, survivors };
}

it.each([
  { how: "Ctrl-C, which it handles with its servers still up", signal: "SIGINT", exit: [0, null] },
  { how: "kill -9", signal: "SIGKILL", exit: [null, "SIGKILL"] },
])("leaves no process or file when its owner gets $how", async ({ signal, exit }) => {
  const { group, exited, directory, survivors } = await startOwner();
  expect(survivors().length).toBeGreaterThanOrEqual(4);
  expect(existsSync(directory)).toBe(true);
  process.kill(group, signal);
  expect(await exited).toEqual(exit);
  await expect.poll(survivors).toEqual([]);
  await expect.poll(() => existsSync(directory)).toBe(false);
});
