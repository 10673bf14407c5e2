import { CLUSTER } from "../support/product.ts";
import { GeneratedWatcher, type Message } from "./generated-watcher.ts";
import { Tenant } from "./tenants.ts";

/** What a cluster with 200 changes a second has between two rounds of checkpoints. */
const CHANGES_PER_CHECKPOINT = 2000;

/** The lines of a recording in which every pod is written `versions` times. */
export function* recording(tenants: number, versions: number): Generator<string> {
  let sequence = 0;
  yield `{"format":"hearth-recording","version":1,"cluster":"${CLUSTER}"}\n`;
  for (const { subject, event } of history(tenants, versions))
    yield `${JSON.stringify({ sequence: ++sequence, time: event.time, subject, event })}\n`;
  yield `{"end":{"events":${sequence}}}\n`;
}

function* history(tenants: number, versions: number): Generator<Message> {
  const watcher = new GeneratedWatcher();
  yield* watcher.firstSync(tenants);
  const pods = versions > 1 ? Array.from({ length: tenants }, (_, i) => new Tenant(i).pods()).flat() : [];
  for (let change = 0; change < pods.length * (versions - 1); change++) {
    if (change % CHANGES_PER_CHECKPOINT === 0) yield* watcher.checkpoints();
    const pod = pods[change % pods.length];
    if (pod) yield watcher.put(pod);
  }
  yield* watcher.checkpoints();
}
