import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { chartFiles } from "./chart-files.ts";
import type { Files } from "./files.ts";

async function write(directory: string, files: Files): Promise<string[]> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(directory, path)), { recursive: true });
    await writeFile(join(directory, path), text);
  }
  return Object.keys(files);
}

/** Writes every generated file into a folder that holds chart/templates, and returns their paths. */
export async function generate(directory: string, packageFile: string): Promise<string[]> {
  const { version } = z.object({ version: z.string() }).parse(JSON.parse(await readFile(packageFile, "utf8")));
  const chart = await write(directory, chartFiles(version));
  return chart;
}
