import { hash } from "node:crypto";

/** Choices that depend only on a seed. Work that runs side by side forks its own, so that timing changes none of them. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: string | number) {
    this.#seed = String(seed);
  }

  fork(name: string | number): Random {
    return new Random(`${this.#seed}/${name}`);
  }

  /** From 0 up to, and not including, 1. */
  next(): number {
    return Number.parseInt(hash("sha256", `${this.#seed}#${this.#draws++}`).slice(0, 12), 16) / 2 ** 48;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.between(0, items.length - 1)];
    if (item === undefined) throw new Error("There is nothing to pick from");
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.next() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }

  /** One of them, or just as often all. */
  oneOrAll<Item>(items: readonly Item[]): readonly Item[] {
    return this.chance(0.5) ? items : [this.pick(items)];
  }
}
