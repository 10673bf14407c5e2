import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { streamName } from "@hearth/events";

/** The same from this file and from the bundles in test/dist. */
export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const HEARTH_BIN = join(REPOSITORY, "packages/cli/bin/hearth.js");

export const SERVICES = [
  "watcher",
  "lineage-labeller",
  "dashboard-materializer",
  "branding-publisher",
  "ovn-plunger",
  "tenant-api",
] as const;
export type ServiceName = (typeof SERVICES)[number];

/** What a service uses without `--cluster`. */
export const CLUSTER = "default";
export const STREAM = streamName(CLUSTER);
