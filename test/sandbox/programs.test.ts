import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { cacheDirectory } from "@hearth/sandbox/programs/cache.ts";
import { condaForge } from "@hearth/sandbox/programs/conda.ts";
import { debian } from "@hearth/sandbox/programs/debian.ts";
import { findExecutable, pathDirectories } from "@hearth/sandbox/programs/executables.ts";
import { provideProgram } from "@hearth/sandbox/programs/find.ts";
import { release } from "@hearth/sandbox/programs/release.ts";
import type { Source } from "@hearth/sandbox/programs/source.ts";

const NAME = "hearth-test-tool";
const SCRIPT = "#!/bin/sh\necho it runs\n";
const hasApt = (await findExecutable("apt-get", pathDirectories())) !== undefined;

let home: string;
beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "hearth test "));
  vi.stubEnv("HEARTH_CACHE_DIR", join(home, "cache"));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(home, { recursive: true });
});

const provide = (...sources: Source[]) => provideProgram({ name: NAME, sources });
const run = (path: string) => execFileSync(path, { encoding: "utf8" });
const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");

async function put(path: string, content = SCRIPT): Promise<string> {
  await mkdir(dirname(join(home, path)), { recursive: true });
  await writeFile(join(home, path), content, { mode: 0o755 });
  return join(home, path);
}

type Content = string | Buffer | (() => Promise<string>);

async function serve(files: Record<string, Content>) {
  const server = createServer((request, response) => {
    const file = files[(request.url ?? "").replace(/^[/.]+/, "")];
    if (file === undefined) response.writeHead(404).end();
    else if (typeof file === "function") void file().then((content) => response.end(content));
    else response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function published(download: Content | undefined, checksums: string, member?: string): Promise<Source> {
  const base = await serve({ ...(download && { download }), sums: checksums });
  return release({ program: NAME, version: "v1", url: `${base}/download`, checksumsUrl: `${base}/sums`, member });
}

it("looks in KUBEBUILDER_ASSETS, then on PATH, then in the cache, and fetches once", async () => {
  const download = vi.fn<() => Promise<string>>().mockResolvedValue(SCRIPT);
  const source = await published(download, sha256(SCRIPT));
  const cached = await provide(source);
  expect(await provide(source)).toBe(cached);
  const onPath = await put(`path/${NAME}`);
  vi.stubEnv("PATH", dirname(onPath));
  expect(await provide(source)).toBe(onPath);
  const asset = await put(`assets/${NAME}`);
  vi.stubEnv("KUBEBUILDER_ASSETS", dirname(asset));
  expect(await provide(source)).toBe(asset);
  expect(download).toHaveBeenCalledOnce();
});

it("keeps its cache under XDG_CACHE_HOME unless told otherwise", () => {
  vi.stubEnv("XDG_CACHE_HOME", join(home, "xdg"));
  expect(cacheDirectory()).toContain(join(home, "cache"));
  vi.stubEnv("HEARTH_CACHE_DIR", "");
  expect(cacheDirectory()).toContain(join(home, "xdg", "hearth"));
});

it("says what failed and what to install when no source works", async () => {
  vi.stubEnv("PATH", home);
  const error = await provide(
    debian("tool-server"),
    condaForge("tool", "1"),
    await published(undefined, sha256("")),
  ).catch(String);
  expect(error).toMatch(/apt-get is not on PATH.*micromamba is not on PATH.*download answered 404/s);
  expect(error).toMatch(/apt-get install tool-server.*conda-forge tool=1.*put hearth-test-tool on PATH/s);
});

it("names the variable to set when the cache cannot be written", async () => {
  vi.stubEnv("HEARTH_CACHE_DIR", await put("a-file"));
  await expect(provide(await published(SCRIPT, sha256(SCRIPT)))).rejects.toThrow(/set HEARTH_CACHE_DIR/);
});

describe("a makers' release", () => {
  it("is unpacked after an earlier source failed, with progress", async () => {
    await put(`tool-v1/${NAME}`);
    const archive = execFileSync("tar", ["-czf", "-", "-C", home, "tool-v1"]);
    const checksums = `${sha256("other")}  other-download\n${sha256(archive)}  download\n`;
    const sources = [await published(undefined, sha256("")), await published(archive, checksums, `tool-v1/${NAME}`)];
    const messages: string[] = [];
    const path = await provideProgram({ name: NAME, sources }, { progress: (message) => messages.push(message) });
    expect(run(path)).toBe("it runs\n");
    expect(messages.join("\n")).toMatch(/^Fetching.*\nCould not get.*404\nFetching.*\nFetched/);
  });

  it.each([
    { fault: "differs from its checksum", checksums: sha256("other"), error: /its makers published/ },
    { fault: "has no checksum", checksums: `${sha256(SCRIPT)}  other\n`, error: /no SHA-256 checksum for download/ },
  ])("is not kept when it $fault", async ({ checksums, error }) => {
    await expect(provide(await published(SCRIPT, checksums))).rejects.toThrow(error);
    expect(await readdir(cacheDirectory())).toEqual([]);
  });

  it("ends as one entry when two fills overlap", async () => {
    const waiting: (() => void)[] = [];
    const whenBothAsked = () =>
      new Promise<string>((resolve) => {
        if (waiting.push(() => resolve(SCRIPT)) === 2) for (const answer of waiting) answer();
      });
    const source = await published(whenBothAsked, sha256(SCRIPT));
    const paths = await Promise.all([provide(source), provide(source)]);
    expect(paths.map(run)).toEqual(["it runs\n", "it runs\n"]);
    expect(await readdir(cacheDirectory())).toEqual([source.key]);
  });

  it("leaves nothing when cancelled midway", async () => {
    const cancel = new AbortController();
    const hang = () => new Promise<string>(() => cancel.abort(new Error("cancelled")));
    const sources = [await published(hang, sha256(SCRIPT))];
    await expect(provideProgram({ name: NAME, sources }, { signal: cancel.signal })).rejects.toThrow(/^cancelled$/);
    expect(await readdir(cacheDirectory())).toEqual([]);
  });

  it("names an entry that has lost its program", async () => {
    const source = await published(SCRIPT, sha256(SCRIPT));
    const path = await provide(source);
    await rm(path);
    await expect(provide(source)).rejects.toThrow(`${dirname(dirname(path))} is damaged; remove it`);
  });
});

describe.runIf(hasApt)("a Debian package", () => {
  async function build(name: string, file: string, content: string, depends = "") {
    const control = `Package: ${name}\nVersion: 1\nArchitecture: all\nMaintainer: Test\n${depends}Description: test\n`;
    await put(`${name}/DEBIAN/control`, control);
    await put(`${name}/${file}`, content);
    execFileSync("dpkg-deb", ["--root-owner-group", "--build", join(home, name)], { stdio: "pipe" });
    const deb = await readFile(join(home, `${name}.deb`));
    return { deb, index: `${control}Filename: ${name}.deb\nSize: ${deb.length}\nSHA256: ${sha256(deb)}\n\n` };
  }

  it("comes from a repository that apt has never read, with the library it depends on", async () => {
    const script = '#!/bin/sh\ncat "${LD_LIBRARY_PATH%%:*}/libhearth.so.1"\n';
    const tool = await build(NAME, `usr/sbin/${NAME}`, script, "Depends: libhearth-test\n");
    const library = await build("libhearth-test", "usr/lib/test-linux-gnu/libhearth.so.1", "the library");
    const url = await serve({
      Packages: tool.index + library.index,
      [`${NAME}.deb`]: tool.deb,
      "libhearth-test.deb": library.deb,
    });
    await put("apt/sources.list", `deb [trusted=yes] ${url} ./\n`);
    await put("apt/apt.conf.d/hook", `APT::Update::Post-Invoke { "touch '${home}/hook-ran'"; };\n`);
    vi.stubEnv("APT_CONFIG", await put("apt.conf", `Dir::Etc "${home}/apt";\nAcquire::http::Proxy "DIRECT";\n`));

    expect(run(await provide(debian(NAME)))).toBe("the library");
    expect(await readdir(home)).not.toContain("hook-ran");
  });
});
