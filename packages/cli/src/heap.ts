import { performance } from "node:perf_hooks";
import { setFlagsFromString } from "node:v8";

const CHECK_MS = 1000;
/** The share of time that the event loop works. */
const IDLE_BELOW = 0.1;

/**
 * For a process that runs for months. By default V8 lets the heap grow to four times what is live, and may keep what
 * start-up needed for minutes. Optimizing for size ends that, but slows real work down, so it is on only while idle.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30");
  let [last, wasIdle] = [performance.eventLoopUtilization(), false];
  setInterval(() => {
    const now = performance.eventLoopUtilization();
    const isIdle = performance.eventLoopUtilization(now, last).utilization < IDLE_BELOW;
    if (isIdle !== wasIdle) setFlagsFromString(isIdle ? "--optimize-for-size" : "--no-optimize-for-size");
    [last, wasIdle] = [now, isIdle];
  }, CHECK_MS).unref();
}
