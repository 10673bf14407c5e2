export type Defer = (cleanUp: () => unknown) => void;

/** Runs the clean-ups that `work` defers when it has ended, the last one first. */
export async function withCleanUp<Result>(work: (defer: Defer) => Promise<Result>): Promise<Result> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work((cleanUp) => cleanUps.unshift(cleanUp));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
