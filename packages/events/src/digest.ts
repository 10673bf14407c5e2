import { hash } from "node:crypto";

export interface Version {
  readonly uid: string;
  readonly resourceVersion: string;
}

/** The XOR of the first eight bytes of SHA-256("uid/resourceVersion") over a set of objects. */
export class Digest {
  #high = 0;
  #low = 0;

  /** Adds the version to the set, or takes it out if it is in. */
  toggle({ uid, resourceVersion }: Version): void {
    const bytes = hash("sha256", `${uid}/${resourceVersion}`, "binary");
    this.#high ^= wordAt(bytes, 0);
    this.#low ^= wordAt(bytes, 4);
  }

  toString(): string {
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

function wordAt(bytes: string, at: number): number {
  let word = 0;
  for (let i = at; i < at + 4; i++) word = (word << 8) | bytes.charCodeAt(i);
  return word;
}
