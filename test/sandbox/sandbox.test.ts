import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { connectKube } from "@hearth/kube";
import { findProgram, type Sandbox, startSandbox } from "@hearth/sandbox";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";

const PODS = "/api/v1/namespaces/default/pods";

describe("without controllers or NATS", () => {
  let sandbox: Sandbox;
  let api: ReturnType<typeof connectKube>;
  beforeAll(async () => {
    // etcd exits when a variable repeats one of its flags.
    vi.stubEnv("ETCD_DATA_DIR", "elsewhere");
    sandbox = await startSandbox({ controllers: false, nats: false });
    vi.unstubAllEnvs();
    api = connectKube({ kubeconfig: sandbox.kubeconfig });
  });
  afterAll(async () => {
    api.close();
    await sandbox.close();
  });

  it("creates pods, and keeps them when etcd and the API server are killed", async () => {
    const body = { metadata: { name: "kept" }, spec: { containers: [{ name: "main", image: "example" }] } };
    const created = await api.request({ method: "POST", path: PODS, body });
    await sandbox.apiServer.kill();
    await sandbox.etcd.kill();
    await sandbox.etcd.start();
    await sandbox.apiServer.start();
    expect(await api.request({ method: "GET", path: `${PODS}/kept` })).toEqual(created);
  });

  it("writes a kubeconfig that kubectl accepts", async () => {
    const cache = join(sandbox.directory, "kubectl-cache");
    const args = ["--kubeconfig", sandbox.kubeconfig, "--cache-dir", cache, "get", "namespaces", "-o", "name"];
    const env = { ...process.env, KUBECONFIG: sandbox.kubeconfig };
    const { stdout } = await promisify(execFile)(await findProgram("kubectl"), args, { env });
    expect(stdout).toContain("namespace/default");
  });

  it("holds another token to its own permissions", async () => {
    const accounts = "/api/v1/namespaces/default/serviceaccounts";
    await api.request({ method: "POST", path: accounts, body: { metadata: { name: "guest" } } });
    const issued = await api.request({ method: "POST", path: `${accounts}/guest/token`, body: { spec: {} } });
    const { token } = (issued as { status: { token: string } }).status;
    const guest = connectKube({ kubeconfig: await sandbox.writeKubeconfig({ name: "guest", token }) });
    onTestFinished(() => guest.close());
    await expect(guest.request({ method: "GET", path: PODS })).rejects.toMatchObject({ status: 403 });
  });

  it("refuses a kubeconfig name that is a path", async () => {
    await expect(sandbox.writeKubeconfig({ name: "../out" })).rejects.toThrow(/Cannot name a kubeconfig/);
  });

  it("says why it has no NATS", () => {
    expect(() => sandbox.nats).toThrow(/nats: false/);
  });
});

describe("a start that does not finish", () => {
  async function privateTemp(): Promise<string> {
    const directory = await mkdtemp(join(tmpdir(), "hearth-test-"));
    vi.stubEnv("TMPDIR", directory);
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      await rm(directory, { recursive: true });
    });
    return directory;
  }

  async function leftovers(directory: string): Promise<string[]> {
    const { stdout } = await promisify(execFile)("ps", ["-A", "-ww", "-o", "args="]);
    return [...(await readdir(directory)), ...stdout.split("\n").filter((line) => line.includes(directory))];
  }

  it("reports the log's tail and leaves nothing behind", async () => {
    const directory = await privateTemp();
    await expect(startSandbox({ apiServerFlags: ["--no-such-flag"] })).rejects.toThrow(
      /kube-apiserver did not start.*unknown flag: --no-such-flag/s,
    );
    await expect.poll(() => leftovers(directory)).toEqual([]);
  });

  it("can be cancelled", async () => {
    const directory = await privateTemp();
    const cancel = new AbortController();
    const progress = (message: string) => {
      if (message.includes("kube-apiserver")) setTimeout(() => cancel.abort(new Error("cancelled")), 500);
    };
    await expect(startSandbox({ signal: cancel.signal, progress })).rejects.toThrow("cancelled");
    await expect.poll(() => leftovers(directory)).toEqual([]);
  });
});

it("tries another port when a server loses the race for its own", async () => {
  const assets = await mkdtemp(join(tmpdir(), "hearth-test-"));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await rm(assets, { recursive: true });
  });
  // On its first run only, this etcd finds its ports held by a listener that accepts connections and says nothing.
  const wrapper = `#!${process.execPath}
    const { appendFileSync, existsSync } = require("node:fs");
    const runs = ${JSON.stringify(join(assets, "runs"))};
    const args = process.argv.slice(2);
    const port = args.find((arg) => arg.startsWith("--listen-client-urls")).split(":").at(-1);
    const first = !existsSync(runs);
    appendFileSync(runs, port + "\\n");
    const run = () => require("node:child_process")
      .spawn(${JSON.stringify(await findProgram("etcd"))}, args, { stdio: "inherit" })
      .on("exit", (code) => process.exit(code));
    if (first) require("node:net").createServer((socket) => socket.on("error", () => {})).listen(port, "127.0.0.1", run);
    else run();`;
  await writeFile(join(assets, "etcd"), wrapper, { mode: 0o755 });
  vi.stubEnv("KUBEBUILDER_ASSETS", assets);

  const sandbox = await startSandbox({ controllers: false, nats: false });
  onTestFinished(() => sandbox.close());
  const ports = (await readFile(join(assets, "runs"), "utf8")).trim().split("\n");
  expect(ports).toEqual([expect.any(String), String(sandbox.etcd.port)]);
});
