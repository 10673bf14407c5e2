export interface Row {
  /** Says what is measured, in which unit, and against what. */
  readonly name: string;
  /** Bounds the ratio of Hearth's figure to the baseline's; "value at most" bounds the figure itself, and
   * "excess at most" the difference. */
  readonly bound: "at most" | "below" | "at least" | "value at most" | "excess at most";
  readonly target: number;
}

export interface Figures {
  readonly value: number;
  readonly baseline: number;
}

export interface Context {
  readonly quick: boolean;
  /** The folder for CPU profiles of Hearth's processes, if they are wanted. */
  readonly profiles: string | undefined;
  readonly progress: (message: string) => void;
  /** Runs when the benchmark ends, however it ends; the last one deferred runs first. */
  readonly defer: (cleanUp: () => unknown) => void;
}

/** Rows that come from one run. */
export interface Benchmark<Key extends string = string> {
  readonly rows: Readonly<Record<Key, Row>>;
  /** Throws if either side did not do the work. */
  measure(context: Context): Promise<Record<Key, Figures>>;
}

export interface Result extends Row, Figures {
  readonly ratio: number;
  readonly met: boolean;
}

export function judge(row: Row, figures: Figures): Result {
  const ratio = figures.value / figures.baseline;
  const met = {
    "value at most": figures.value <= row.target,
    "excess at most": figures.value - figures.baseline <= row.target,
    "at most": ratio <= row.target,
    below: ratio < row.target,
    "at least": ratio >= row.target,
  }[row.bound];
  return { ...row, ...figures, ratio, met };
}

/** By nearest rank. */
export function percentile(samples: readonly number[], percent: number): number {
  const value = samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1];
  if (value === undefined) throw new Error("Nothing was measured");
  return value;
}

function percentileOf(rounds: readonly Figures[], percent: number): Figures {
  const of = (field: keyof Figures): number =>
    percentile(
      rounds.map((round) => round[field]),
      percent,
    );
  return { value: of("value"), baseline: of("baseline") };
}

export const medianOf = (rounds: readonly Figures[]): Figures => percentileOf(rounds, 50);
export const longestOf = (rounds: readonly Figures[]): Figures => percentileOf(rounds, 100);

/** Runs `work` on every item, `concurrency` at a time. */
export async function forEachOf<Item>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const pending = items.values();
  await Promise.all(
    Array.from({ length: concurrency }, async () => {
      for (const item of pending) await work(item);
    }),
  );
}
