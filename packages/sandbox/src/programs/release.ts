import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { chmod, mkdir, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { runTool } from "./run-tool.ts";
import type { FillContext, Source } from "./source.ts";

export interface Release {
  readonly program: string;
  readonly version: string;
  readonly url: string;
  /** The makers' SHA-256 file: `sha256sum` output, or one bare digest. */
  readonly checksumsUrl: string;
  /** The program's path in a tar archive. Without it, the download is the program. */
  readonly member?: string;
}

const PROGRESS_STEP_BYTES = 20 * 2 ** 20;

/** A download from the program's makers. Nothing of it is unpacked or run until its checksum matches. */
export function release({ program, version, url, checksumsUrl, member }: Release): Source {
  return {
    key: `release-${program}-${version}`,
    description: `the makers' release ${version}`,
    remedy: `download ${url} and put ${program} on PATH`,
    async fill(context) {
      const fileName = basename(new URL(url).pathname);
      const expected = findDigest(await (await get(checksumsUrl, context.signal)).text(), fileName);
      if (!expected) throw new Error(`${checksumsUrl} has no SHA-256 checksum for ${fileName}`);

      const file = join(context.scratch, "download");
      const actual = await download(url, file, context);
      if (actual !== expected) {
        throw new Error(`${url} has checksum ${actual}, but its makers published ${expected}, so it was discarded`);
      }

      if (member) await runTool("tar", ["-xf", file, "-C", context.scratch, member], context);
      const path = join(context.target, "bin", program);
      await mkdir(join(context.target, "bin"), { recursive: true });
      await rename(member ? join(context.scratch, member) : file, path);
      await chmod(path, 0o755);
    },
  };
}

function findDigest(checksums: string, fileName: string): string | undefined {
  const bare = /^[0-9a-f]{64}$/i.exec(checksums.trim());
  if (bare) return bare[0].toLowerCase();
  for (const [, digest, name = ""] of checksums.matchAll(/^([0-9a-f]{64}) [ *]?(\S+)\s*$/gim)) {
    if (basename(name) === fileName) return digest?.toLowerCase();
  }
  return undefined;
}

/** Returns the SHA-256 digest of what it wrote. */
async function download(url: string, file: string, { progress, signal }: FillContext): Promise<string> {
  const { body } = await get(url, signal);
  const hash = createHash("sha256");
  async function* measured(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): AsyncGenerator<Uint8Array> {
    let received = 0;
    let reported = 0;
    for await (const chunk of chunks) {
      hash.update(chunk);
      received += chunk.length;
      if (received - reported >= PROGRESS_STEP_BYTES) {
        reported = received;
        progress(`Downloaded ${Math.round(received / 2 ** 20)} MiB of ${url}`);
      }
      yield chunk;
    }
  }
  await pipeline(measured(body ?? []), createWriteStream(file), { signal });
  return hash.digest("hex");
}

async function get(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    const reason = cause instanceof Error && cause.cause instanceof Error ? cause.cause.message : String(cause);
    throw new Error(`cannot reach ${url} (${reason})`, { cause });
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`${url} answered ${response.status}`);
}
