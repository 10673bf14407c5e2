import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { envelope, groupKindOf, type Projection, refOf, subjectOf } from "@hearth/events";
import type { Manifest } from "@hearth/kube";
import { project } from "@hearth/platform";
import {
  definition,
  deployment,
  lineageLabels,
  namespace,
  ownedBy,
  pod,
  release,
  renderedBy,
} from "../../support/objects.ts";
import { type Benchmark, percentile } from "../benchmark.ts";
import { BASELINES, HEARTH } from "../rig.ts";

const PODS_PER_TENANT = 10;
const VERSIONS = 10;

export const replaySpeed: Benchmark<"speed"> = {
  rows: { speed: { name: "Replay, events a second, against only parsing the file", bound: "at least", target: 0.5 } },

  async measure({ quick, defer, progress }) {
    const tenants = quick ? 300 : 3000;
    const folder = await mkdtemp(join(tmpdir(), "hearth-bench-"));
    defer(() => rm(folder, { recursive: true }));
    const file = join(folder, "recording.jsonl");
    await writeFile(file, recording(tenants));
    const events = 1 + tenants * (3 + PODS_PER_TENANT * VERSIONS);

    const rateOf = async (args: string[], proof: string): Promise<number> => {
      const startedAt = performance.now();
      const { stdout } = await promisify(execFile)(process.execPath, args);
      if (!stdout.includes(proof)) throw new Error(`Expected ${proof} from ${args.join(" ")}, and got ${stdout}`);
      return (1000 * events) / (performance.now() - startedAt);
    };
    const [hearth, parser]: [number[], number[]] = [[], []];
    for (let round = 1; round <= (quick ? 1 : 3); round++) {
      progress(`Replay: round ${round}, ${events} events`);
      hearth.push(await rateOf([HEARTH, "replay", file], `${tenants * PODS_PER_TENANT} with an application`));
      parser.push(await rateOf([join(BASELINES, "parse-lines.js"), file], String(events + 2)));
    }
    return { speed: { value: percentile(hearth, 50), baseline: percentile(parser, 50) } };
  },
};

function* recording(tenants: number): Generator<string> {
  let sequence = 0;
  const stored = (manifest: Manifest): Projection => {
    const metadata = {
      ...manifest.metadata,
      uid: `${manifest.metadata.namespace}-${manifest.metadata.name}`,
      resourceVersion: String(sequence),
    };
    return project({ ...groupKindOf(manifest), apiVersion: manifest.apiVersion }, { ...manifest, metadata });
  };
  const line = (manifest: Manifest): string => {
    const object = stored(manifest);
    const event = { ...envelope({ cluster: "bench", service: "watcher" }, "hearth.object.updated"), data: { object } };
    const subject = subjectOf({ cluster: "bench", topic: "object", ...refOf(object) });
    return `${JSON.stringify({ sequence: ++sequence, time: event.time, subject, event })}\n`;
  };
  yield `{"format":"hearth-recording","version":1,"cluster":"bench"}\n${line(definition("Web"))}`;
  for (let version = 0; version < VERSIONS; version++) {
    for (let i = 0; i < tenants; i++) {
      const tenant = `tenant-${i}`;
      const application = release(tenant, "Web", "shop");
      const owner = deployment(tenant, "shop", renderedBy(application));
      const metadata = { ...ownedBy(stored(owner)), labels: lineageLabels("Web", "shop", false) };
      const pods = Array.from({ length: PODS_PER_TENANT }, (_, j) => pod(tenant, `shop-${j}`, metadata));
      yield [...(version === 0 ? [namespace(tenant), application, owner] : []), ...pods].map(line).join("");
    }
  }
  yield `{"end":{"events":${sequence}}}\n`;
}
