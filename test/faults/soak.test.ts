import { expect, it } from "vitest";
import { CHECK_NAMES } from "./checks.ts";
import { FAULTS } from "./faults.ts";
import { playRound } from "./round.ts";

it("loses nothing and does no harm through every fault", { timeout: 600_000 }, async () => {
  const { results, faults, keptIn } = await playRound({
    seed: 1,
    natsNodes: 1,
    replicas: 2,
    faults: FAULTS,
    longestHoldMs: 5000,
    patienceMs: 240_000,
  });

  expect({ keptIn, problems: results.flatMap(({ problems }) => problems) }).toEqual({ problems: [] });
  expect(faults.toSorted()).toEqual(FAULTS.map(({ name }) => name).sort());
  expect(results.filter(({ examined }) => examined > 0).map(({ check }) => check)).toEqual(CHECK_NAMES);
});
