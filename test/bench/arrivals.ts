import { writeSync } from "node:fs";

/** Milliseconds on a clock that all processes of a machine share. */
export function sharedNow(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** Says that it is listening. After `count` changes it prints their times by resourceVersion, and ends the program. */
export function arrivals(count: number): (change: { object: { metadata: { resourceVersion: string } } }) => void {
  const times = new Map<string, number>();
  writeSync(1, "listening\n");
  return ({ object }) => {
    if (times.set(object.metadata.resourceVersion, sharedNow()).size < count) return;
    writeSync(1, `${JSON.stringify(Object.fromEntries(times))}\n`);
    process.exit();
  };
}
