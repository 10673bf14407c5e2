import { ApiError } from "@hearth/kube";
import { expect, it } from "vitest";
import { KindHealth } from "./kind-health.ts";

const reset = new Error("reset");

function watching() {
  const health = new KindHealth(() => undefined);
  health.heard(0);
  return health;
}

it.each([
  { rule: "two failures are routine", causes: [reset, reset], at: 1000, phase: "Watching" },
  { rule: "three are not", causes: [reset, reset, reset], at: 1000, phase: "Failing" },
  { rule: "nor is one after a long silence", causes: [reset], at: 46_000, phase: "Failing" },
  { rule: "a refusal counts at once", causes: [new ApiError(403, "no")], at: 1000, phase: "Forbidden" },
])("$rule", ({ causes, at, phase }) => {
  const health = watching();
  for (const cause of causes) health.failed(cause, at);
  expect(health.status.phase).toBe(phase);
});

it.each([
  [5000, 5000],
  [3_600_000, 60_000],
])("asked to wait %i ms, waits %i", (askedFor, want) => {
  expect(watching().failed(new ApiError(429, "later", askedFor), 0)).toBe(want);
});

it("backs off to 10 s through lists, and starts again once a watch is heard", () => {
  const health = watching();
  for (let i = 0; i < 20; i++) health.failed(reset, 0);
  health.listed(0);
  expect(health.failed(reset, 0)).toSatisfy((ms: number) => ms >= 7500 && ms <= 10_000);
  health.heard(0);
  expect(health.failed(reset, 0)).toBeLessThanOrEqual(100);
});
