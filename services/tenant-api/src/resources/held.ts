import { StatusError } from "../http/status.ts";
import type { KubeObject } from "../object.ts";

const MAX_HELD_BYTES = 64 * 2 ** 20;

/** What one list or watch keeps in memory. Tenants choose how many objects there are, and how large. */
export class Held {
  readonly #remedy: string;
  #bytes = 0;

  constructor(remedy: string) {
    this.#remedy = remedy;
  }

  /** Returns the object's size, for `release`. */
  add(object: KubeObject): number {
    const bytes = Buffer.byteLength(JSON.stringify(object));
    if ((this.#bytes += bytes) <= MAX_HELD_BYTES) return bytes;
    throw new StatusError(
      413,
      `These objects are larger than the limit of ${MAX_HELD_BYTES / 2 ** 20} MiB together. ${this.#remedy}`,
    );
  }

  release(bytes: number): void {
    this.#bytes -= bytes;
  }
}
