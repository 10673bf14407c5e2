import { z } from "zod";
import { Envelope, Mode } from "../envelope.ts";
import { ObjectRef, Projection, StringMap } from "../object.ts";

export const Application = ObjectRef;
export type Application = ObjectRef;

/** One step up the chain: the object reached, and the evidence that led to it. */
export const Hop = ObjectRef.extend({ via: z.string() });
export type Hop = z.infer<typeof Hop>;

/** An answer from the API server that a decision rested on: one object by name, or all of a kind in a namespace. */
export const ApiRead = ObjectRef.extend({ name: z.string().optional(), objects: z.array(Projection) });
export type ApiRead = z.infer<typeof ApiRead>;

/** What replay needs in order to decide an outcome again. */
export const Basis = z.object({
  mode: Mode,
  sequence: z.int().nonnegative(),
  /** The kinds behind the decision, for all of which the view was whole. */
  whole: z.array(z.string()),
  reads: z.array(ApiRead).optional(),
  /** The reads did not fit in the message and were left out. */
  readsOmitted: z.boolean().optional(),
});
export type Basis = z.infer<typeof Basis>;

export const LineageEvent = Envelope.extend({
  type: z.enum(["hearth.lineage.attributed", "hearth.lineage.released", "hearth.lineage.conflict"]),
  data: z.object({
    object: ObjectRef.extend({ uid: z.string() }),
    /** On `released`, the last attribution. Null for an object that never had one. */
    application: Application.nullable(),
    visible: z.boolean(),
    evidence: z.array(Hop),
    /** The selector entry that decided visibility, such as `secrets.include[0]`. */
    rule: z.string().optional(),
    /** On `released`: the object is gone, or it lives on with no application proven. */
    reason: z.enum(["deleted", "unproven"]).optional(),
    /** What was written, or in observe mode would be. */
    write: z.object({ labels: StringMap.optional(), annotations: StringMap.optional() }).optional(),
    conflict: z.object({ manager: z.string(), message: z.string() }).optional(),
    basis: Basis,
  }),
});
export type LineageEvent = z.infer<typeof LineageEvent>;
