import type { OvnCapture, OvnDatabase } from "@hearth/events";
import { connectKube } from "@hearth/kube";
import {
  DATABASES,
  diagnose,
  locateInCluster,
  OBSERVATION_INTERVAL_MS,
  Tools,
  WHEREABOUTS_SETTINGS,
} from "@hearth/ovn-plunger";
import type { ConfigOf } from "@hearth/runtime";
import { KNOWLEDGE_SETTINGS } from "../../cluster/knowledge.ts";
import { defineCommand, OUTPUT_SETTING } from "../../command.ts";
import { type LastEvents, lastEvents } from "../../last-events.ts";
import { age, printResult } from "../../output.ts";
import { describeDatabases, exitCodeFor } from "./describe.ts";

const SETTINGS = { ...KNOWLEDGE_SETTINGS, ...WHEREABOUTS_SETTINGS, ...OUTPUT_SETTING };
const STALE_AFTER_MS = 3 * OBSERVATION_INTERVAL_MS;

interface Captured {
  readonly db: OvnDatabase;
  readonly capture: OvnCapture;
}

export const command = defineCommand({
  settings: SETTINGS,

  async run({ config, signal }) {
    const isFromLog = (config.natsUrl ?? config.from ?? config.at) !== undefined;
    const captured = isFromLog
      ? latestCaptures(await lastEvents(config, ["ovn"], signal))
      : await fromCluster(config, signal);
    const databases = captured.map(({ db, capture }) => ({ db, diagnosis: diagnose(capture), capture }));
    await printResult(config.output, { databases }, () => describeDatabases(databases));
    return exitCodeFor(databases);
  },
});

async function fromCluster(config: ConfigOf<typeof SETTINGS>, signal: AbortSignal): Promise<Captured[]> {
  const api = connectKube({ ...config, userAgent: "hearth-cli", readOnly: true });
  try {
    const topology = await locateInCluster(api, config, signal);
    return await Promise.all(
      DATABASES.map(async (database) => ({
        db: database.db,
        capture: await new Tools(api, topology.namespace, database).captureAll(topology, signal),
      })),
    );
  } finally {
    api.close();
  }
}

/** An old observation says nothing about now. */
function latestCaptures({ events, now }: LastEvents): Captured[] {
  const observations = events.filter((event) => event.type === "hearth.ovn.observed");
  return DATABASES.map(({ db }) => {
    const last = observations.findLast(({ data }) => data.db === db);
    const silence = now - Date.parse(last?.time ?? "");
    if (last && silence < STALE_AFTER_MS) return last.data;
    const problem = `The plunger has published nothing${last ? ` for ${age(silence)}` : ""}. Start it, or drop --nats-url to ask the members directly`;
    return { db, capture: { expectedAddresses: [], members: [], problem } };
  });
}
