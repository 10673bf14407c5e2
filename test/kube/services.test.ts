import { customResourceDefinition, installCrds } from "@hearth/sandbox";
import { afterAll, beforeAll, expect, it } from "vitest";
import { busFlags, hearth, type HearthProcess } from "../support/hearth.ts";
import { definition, namespace, object, ownedBy, pod, release, renderedBy, VISIBLE } from "../support/objects.ts";
import { type Platform, startPlatform } from "../support/platform.ts";

const TENANTS = Array.from({ length: 16 }, (_, i) => `tenant-${i}`);
const OWNER_KINDS = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox"];
const FLAGS = ["--mode=enforce", "--lease-namespace=default", "--lease-duration=5s"];

let platform: Platform;
const replicas: Record<string, HearthProcess[]> = { watcher: [], "lineage-labeller": [] };
const addReplicas = () =>
  Promise.all(Object.entries(replicas).map(async ([service, list]) => list.push(await platform.start(service, FLAGS))));
const oldest = () => Object.values(replicas).map((list) => list.shift()!);

beforeAll(async () => {
  platform = await startPlatform();
  const crds = OWNER_KINDS.map((kind) =>
    customResourceDefinition({
      group: "zoo.example",
      version: "v1",
      kind,
      plural: `${kind.toLowerCase()}s`,
      namespaced: true,
    }),
  );
  await installCrds(platform.sandbox.kubeconfig, crds);
  await platform.cluster.create(definition("Zoo"));
  for (const manifest of TENANTS.flatMap((name) => [namespace(name), release(name, "Zoo", "z")]))
    await platform.cluster.create(manifest);
  await Promise.all([addReplicas(), addReplicas()]);
});
afterAll(() => platform.close());

/** One pod in every tenant, under owners of kinds that nobody configured, labelled and attributed by whoever has the keys. */
async function round(name: string) {
  const { cluster } = platform;
  const pods = await Promise.all(
    TENANTS.map(async (tenant, i) => {
      const owner = await cluster.create(
        object(
          "zoo.example/v1",
          OWNER_KINDS[i % OWNER_KINDS.length]!,
          tenant,
          name,
          renderedBy(release(tenant, "Zoo", "z")),
        ),
      );
      return cluster.create(pod(tenant, name, ownedBy(owner)));
    }),
  );
  await expect
    .poll(() => Promise.all(pods.map(async (each) => (await cluster.labels(each))[VISIBLE])), { interval: 300 })
    .toEqual(TENANTS.map(() => "false"));
  const attributed = async () =>
    new Set(
      (await platform.events("hearth.lineage.attributed"))
        .filter((event) => event.name === name)
        .map((event) => event.namespace),
    );
  await expect.poll(attributed, { interval: 300 }).toEqual(new Set(TENANTS));
}

it("splits kinds and namespaces between two replicas", async () => {
  await round("shared");
  const shares = [
    ...replicas.watcher!.map((each) => each.metric("hearth_watcher_events_total")),
    ...replicas["lineage-labeller"]!.map((each) => each.metric("hearth_lineage_patches_total")),
  ];
  expect(Math.min(...(await Promise.all(shares)))).toBeGreaterThan(0);
});

it("loses nothing when replicas stop, join, die, and wake from a pause", async () => {
  await Promise.all([round("stopping"), ...oldest().map((each) => each.stop())]);
  await Promise.all([round("joining"), addReplicas()]);
  await Promise.all([round("dying"), ...oldest().map((each) => each.kill())]);
  await addReplicas();
  const paused = oldest();
  for (const { pid } of paused) process.kill(pid, "SIGSTOP");
  await round("paused");
  await Promise.all(TENANTS.map((tenant) => platform.cluster.delete(pod(tenant, "paused"))));
  for (const { pid } of paused) process.kill(pid, "SIGCONT");
  await round("woken");

  expect(
    (
      await hearth([
        "verify",
        "-o",
        "json",
        "--kubeconfig",
        platform.connection.kubeconfig,
        ...busFlags(platform.connection),
      ])
    ).json().differences,
  ).toEqual([]);
  const versions = new Map<string, number[]>();
  for (const { data } of await platform.events("hearth.object.")) {
    const { uid, resourceVersion } = data.object.metadata;
    versions.set(uid, [...(versions.get(uid) ?? []), Number(resourceVersion)]);
  }
  expect([...versions.values()].filter((list) => list.some((version, i) => version < (list[i - 1] ?? 0)))).toEqual([]);
}, 180_000);
