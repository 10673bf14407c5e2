import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { guardDirectory } from "./guards.ts";

export interface Scratch {
  readonly path: string;
  remove(): Promise<void>;
}

/** Makes a folder that only this user can read, and that does not outlive this process. */
export async function createScratch(prefix: string, parent: string = tmpdir()): Promise<Scratch> {
  await mkdir(parent, { recursive: true });
  const path = await mkdtemp(join(resolve(parent), prefix));
  const release = guardDirectory(path);
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 3 });
      release();
    },
  };
}
