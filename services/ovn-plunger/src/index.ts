export { type Database, DATABASES } from "./databases.ts";
export { diagnose, summarize } from "./diagnosis/diagnose.ts";
export { formerIds, type KickPlan, planKick, SERVER_ID } from "./diagnosis/kick.ts";
export { readCaptures } from "./diagnosis/pasted.ts";
export { OBSERVATION_INTERVAL_MS } from "./publisher.ts";
export { ovnPlunger } from "./service.ts";
export { WHEREABOUTS_SETTINGS } from "./settings.ts";
export { Tools } from "./sources/exec.ts";
export { locateInCluster } from "./sources/locate.ts";
