import { execFile } from "node:child_process";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withCleanUp } from "../support/clean-up.ts";
import { REPOSITORY } from "../support/product.ts";
import { BREAKS, buildBroken } from "./breaks.ts";
import { CHECK_NAMES } from "./checks.ts";
import { FAULTS } from "./faults.ts";

it("has a break for every check, and each still applies to the source", async () => {
  expect(new Set(BREAKS.map(({ caughtBy }) => caughtBy))).toEqual(new Set(CHECK_NAMES));
  expect(FAULTS.map(({ name }) => name)).toEqual(
    expect.arrayContaining([...new Set(BREAKS.flatMap(({ faults }) => faults))]),
  );
  await expect(withCleanUp((defer) => buildBroken(BREAKS, defer))).resolves.toMatch(/main\.mjs$/);
});

it("refuses a break whose text is gone", async () => {
  const outdated = { ...BREAKS[0]!, find: "no such text" };

  await expect(withCleanUp((defer) => buildBroken([outdated], defer))).rejects.toThrow(
    `The break ${outdated.name} needs this text exactly once in ${outdated.file}`,
  );
});
function soak(flags: string) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [join(REPOSITORY, "test/dist/soak.js"), ...flags.split(" ")], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

// No mere slowness could fail these checks. The patience is for the watcher to come back and repeat itself.
it("exits with 1, names the checks and keeps the logs when Hearth is broken", { timeout: 600_000 }, async (test) => {
  const breaks = "keep-last-applied,prune-panels,fail-closed,keep-ovn-quiet,rewind-watches";
  const { code, stdout, stderr } = await soak(
    `--seed 2 --replicas 1 --duration 8s --longest-hold 4s --patience 20s --break ${breaks} --faults cut-api,kill-lineage-labeller`,
  );
  const [, kept = ""] = /evidence are in (.*hearth-soak-.*)/.exec(stdout) ?? [];
  test.onTestFinished(() => rm(kept, { recursive: true, force: true }));

  expect({ code, stderr }).toMatchObject({ code: 1 });
  expect(stdout).toContain("--seed 2");
  expect(stdout.match(/(?<=^FAILED +)\S+/gm)).toEqual(
    expect.arrayContaining(["canary", "prunes", "writes", "ovn", "order"]),
  );
  expect(await readdir(kept)).toEqual(expect.arrayContaining(["watcher-0.log", "nats-0.log", "history.jsonl"]));
});

it.each([
  ["--nats-nodes 2", "--nats-nodes must be 1 or 3"],
  ["--duration soon", "--duration must be a duration"],
  ["--break nothing", '--break has no "nothing"'],
  ["--quick", "Unknown option '--quick'"],
])("exits with 2 for %s", async (flags, message) => {
  expect(await soak(flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
