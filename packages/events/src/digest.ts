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
    const hex = hash("sha256", `${uid}/${resourceVersion}`);
    this.#high ^= Number.parseInt(hex.slice(0, 8), 16);
    this.#low ^= Number.parseInt(hex.slice(8, 16), 16);
  }

  toString(): string {
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
