import {
  Digest,
  envelope,
  groupKindOf,
  isKind,
  objectKey,
  type ObjectRef,
  type Projection,
  refOf,
  subjectOf,
} from "@hearth/events";
import type { Manifest } from "@hearth/kube";
import { LINEAGE_KINDS, project } from "@hearth/platform";
import {
  definition,
  deployment,
  lineageLabels,
  namespace,
  ownedBy,
  pod,
  release,
  renderedBy,
} from "../support/objects.ts";

export const PODS_PER_TENANT = 10;
export const CHECKPOINTED = LINEAGE_KINDS;

/** Each tenant has a namespace, a release, a Deployment and its pods. Every pod is written `versions` times. */
export function* recording(tenants: number, versions: number): Generator<string> {
  let sequence = 0;
  const stored = (manifest: Manifest): Projection => {
    const metadata = {
      ...manifest.metadata,
      uid: `${manifest.metadata.namespace}-${manifest.metadata.name}`,
      resourceVersion: String(sequence),
    };
    return project({ ...groupKindOf(manifest), apiVersion: manifest.apiVersion }, { ...manifest, metadata });
  };
  const entry = (type: string, topic: "object" | "watch", ref: ObjectRef, data: object): string => {
    const event = { ...envelope({ cluster: "bench", service: "watcher" }, type), data };
    const subject = subjectOf({ cluster: "bench", topic, ...ref });
    return `${JSON.stringify({ sequence: ++sequence, time: event.time, subject, event })}\n`;
  };
  const latest = new Map<string, Projection>();
  const line = (manifest: Manifest): string => {
    const object = stored(manifest);
    latest.set(objectKey(refOf(object)), object);
    return entry("hearth.object.updated", "object", refOf(object), { object });
  };
  yield `{"format":"hearth-recording","version":1,"cluster":"bench"}\n${line(definition("Web"))}`;
  for (let version = 0; version < versions; version++) {
    for (let i = 0; i < tenants; i++) {
      const tenant = `tenant-${i}`;
      const application = release(tenant, "Web", "shop");
      const owner = deployment(tenant, "shop", renderedBy(application));
      const metadata = { ...ownedBy(stored(owner)), labels: lineageLabels("Web", "shop", false) };
      const pods = Array.from({ length: PODS_PER_TENANT }, (_, j) => pod(tenant, `shop-${j}`, metadata));
      yield [...(version === 0 ? [namespace(tenant), application, owner] : []), ...pods].map(line).join("");
    }
  }
  for (const kind of CHECKPOINTED) {
    const objects = [...latest.values()].filter((object) => isKind(object, kind));
    const digest = new Digest();
    for (const { metadata } of objects) digest.toggle(metadata);
    const proof = {
      installed: true,
      count: objects.length,
      digest: digest.toString(),
      through: sequence,
      asOf: new Date().toISOString(),
    };
    yield entry(
      "hearth.watch.checkpoint",
      "watch",
      { ...kind, namespace: "", name: "checkpoint" },
      { ...kind, ...proof },
    );
  }
  yield `{"end":{"events":${sequence}}}\n`;
}
