import { existsSync } from "node:fs";
import { mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runTool } from "./run-tool.ts";
import type { FillContext, Source } from "./source.ts";

const PROGRAM_FOLDERS = ["usr/bin", "usr/sbin", "bin", "sbin"];

/** Packages from the machine's apt sources, with the dependencies it lacks, unpacked and never installed. */
export function debian(...packages: [string, ...string[]]): Source {
  return {
    key: `debian-${packages.join("+")}`,
    description: `Debian's ${packages.join(", ")}`,
    remedy: `run: sudo apt-get install ${packages.join(" ")}`,
    async fill(context) {
      const root = join(context.target, "root");
      const archives = await download(packages, context);
      await mkdir(root, { recursive: true });
      for (const archive of archives) await runTool("dpkg-deb", ["--extract", archive, root], context);
      await exposePrograms(root, join(context.target, "bin"));
    },
  };
}

async function download(packages: readonly string[], context: FillContext): Promise<string[]> {
  const lists = join(context.scratch, "lists");
  const archives = join(context.scratch, "archives");
  const config = join(context.scratch, "apt.conf");
  for (const folder of [lists, archives]) await mkdir(join(folder, "partial"), { recursive: true });
  // The machine's hooks tend its own lists and caches, which a private update must leave alone.
  const hooks = ["Pre-Invoke", "Post-Invoke", "Post-Invoke-Success"];
  await writeFile(config, hooks.map((hook) => `#clear APT::Update::${hook};\n`).join(""));
  const settings = [
    `Dir::State::lists=${lists}`,
    `Dir::Cache=${context.scratch}`,
    `Dir::Cache::archives=${archives}`,
    "Debug::NoLocking=true",
    "Acquire::Languages=none",
  ].flatMap((setting) => ["--option", setting]);
  const apt = (...args: string[]): Promise<void> =>
    runTool("apt-get", ["--quiet", "--config-file", config, ...settings, ...args], context);

  await apt("update");
  await apt("install", "--download-only", "--reinstall", "--no-install-recommends", "--yes", ...packages);
  return (await readdir(archives)).filter((file) => file.endsWith(".deb")).map((file) => join(archives, file));
}

async function exposePrograms(root: string, bin: string): Promise<void> {
  const libraries = await libraryFolders(root);
  await mkdir(bin);
  for (const folder of PROGRAM_FOLDERS) {
    for (const name of await entries(join(root, folder))) {
      const path = join(bin, name);
      if (existsSync(path)) continue;
      if (libraries.length === 0) await symlink(join("..", "root", folder, name), path);
      else await writeFile(path, launcher(join(folder, name), libraries), { mode: 0o755 });
    }
  }
}

async function libraryFolders(root: string): Promise<string[]> {
  const folders = [];
  for (const parent of ["usr/lib", "lib"]) {
    const names = await entries(join(root, parent));
    if (names.some((name) => /\.so(\.|$)/.test(name))) folders.push(parent);
    folders.push(...names.filter((name) => name.includes("-linux-")).map((name) => join(parent, name)));
  }
  return folders;
}

function launcher(program: string, libraries: readonly string[]): string {
  const path = libraries.map((folder) => `$root/${folder}`).join(":");
  return [
    "#!/bin/sh",
    'root="${0%/*}/../root"',
    `export LD_LIBRARY_PATH="${path}\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"`,
    `exec "$root/${program}" "$@"`,
    "",
  ].join("\n");
}

async function entries(folder: string): Promise<string[]> {
  return existsSync(folder) ? readdir(folder) : [];
}
