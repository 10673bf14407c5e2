import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError, parseAs } from "@hearth/events";
import { messageOf } from "@hearth/runtime";
import { type Document, parseAllDocuments, stringify, YAMLError } from "yaml";
import { z } from "zod";
import { printResult } from "./output.ts";

export const MAX_FILE_BYTES = 16 * 2 ** 20;
const MAX_ALIASES = 1000;

const Manifest = z.looseObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.looseObject({ name: z.string().min(1) }),
});
export type Manifest = z.infer<typeof Manifest>;

const List = z.object({
  apiVersion: z.string().optional(),
  kind: z.string().endsWith("List"),
  items: z.array(z.looseObject({})).nullable(),
});

/** The objects in files, in the YAML and JSON files of folders, and for `-` on standard input. */
export async function readManifests(paths: readonly string[]): Promise<Manifest[]> {
  const manifests: Manifest[] = [];
  for (const path of paths)
    for (const file of await filesAt(path)) manifests.push(...parseManifests(await readText(file), nameOf(file)));
  return manifests;
}

async function filesAt(path: string): Promise<string[]> {
  const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isFolder) return [path];
  return (await readdir(path))
    .filter((name) => /\.(ya?ml|json)$/i.test(name))
    .sort()
    .map((name) => join(path, name));
}

export function nameOf(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** UTF-8 or UTF-16, with any kind of line ending. */
export async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > MAX_FILE_BYTES)
        throw new Error(`it is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
    return decode(Buffer.concat(chunks)).replace(/\r\n?/g, "\n");
  } catch (cause) {
    throw new InputError(`Cannot read ${nameOf(file)}: ${messageOf(cause)}`);
  }
}

function decode(bytes: Buffer): string {
  const [first, second] = bytes;
  const encoding =
    (first === 0xff && second === 0xfe) || second === 0
      ? "utf-16le"
      : (first === 0xfe && second === 0xff) || first === 0
        ? "utf-16be"
        : "utf-8";
  try {
    // A mark in the middle is what joining files with `cat` leaves.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/^\uFEFF/gm, "");
  } catch {
    throw new Error("it is not UTF-8 or UTF-16 text. Save it as UTF-8");
  }
}

export function parseManifests(text: string, source: string): Manifest[] {
  return documentsIn(text, source).flatMap((document, i) => {
    const where = `${source}, document ${i + 1},`;
    return [document]
      .flat()
      .flatMap(itemsOf)
      .map((item) => parseAs(Manifest, item, where));
  });
}

function itemsOf(value: unknown): unknown[] {
  if (value === null || value === undefined) return [];
  const list = List.safeParse(value).data;
  // The items of a typed list, as the API server sends it, have no kind of their own.
  return list
    ? (list.items ?? []).map((item) => ({ apiVersion: list.apiVersion, kind: list.kind.slice(0, -4), ...item }))
    : [value];
}

function documentsIn(text: string, source: string): unknown[] {
  try {
    return Array.from(parseAllDocuments(text, { merge: true, logLevel: "silent" }), valueOf);
  } catch (cause) {
    const reason = cause instanceof RangeError ? "it is nested too deeply" : messageOf(cause).split(/:?\n/)[0];
    const line = cause instanceof YAMLError ? text.split("\n")[(cause.linePos?.[0].line ?? 0) - 1] : undefined;
    const hint = /[-:] +\{\{/.test(line ?? "") ? " A value that starts with {{ must be in quotes." : "";
    throw new InputError(`${source} is not valid YAML or JSON: ${reason}.${hint}`);
  }
}

function valueOf(document: Document): unknown {
  const [error] = document.errors;
  if (error) throw error;
  return document.toJS({ maxAliasCount: MAX_ALIASES }) as unknown;
}

/** As kubectl takes them: YAML documents, or a JSON List. */
export function printManifests(items: readonly object[], format: "text" | "json"): Promise<void> {
  // Quoted so that Kubernetes' YAML 1.1 reads `on` and `no` as text.
  const options = { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 } as const;
  return printResult(format, { apiVersion: "v1", kind: "List", items }, () =>
    items.flatMap((item) => ["---", ...stringify(item, options).trimEnd().split("\n")]),
  );
}
