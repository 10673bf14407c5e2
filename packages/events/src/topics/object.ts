import { hash } from "node:crypto";
import { z } from "zod";
import type { Version } from "../digest.ts";
import { Envelope } from "../envelope.ts";
import { Projection } from "../object.ts";

export const ObjectEvent = Envelope.extend({
  type: z.enum(["hearth.object.created", "hearth.object.updated", "hearth.object.deleted", "hearth.object.refreshed"]),
  data: z.object({
    object: Projection,
    /** The projection did not fit in a message: only its identity and what else fitted are here. */
    truncated: z.boolean().optional(),
  }),
});
export type ObjectEvent = z.infer<typeof ObjectEvent>;

/** The same change has the same id, whichever replica publishes it. */
export function changeId(cluster: string, { uid, resourceVersion }: Version, isDeletion: boolean): string {
  return hash("sha256", `${cluster}/${uid}/${resourceVersion}/${isDeletion ? "deleted" : "live"}`).slice(0, 32);
}
