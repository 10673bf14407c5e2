export { publishedOf } from "./announcer.ts";
export { Documents, type Inputs } from "./documents.ts";
export { isImageKey } from "./keys.ts";
export { isSource, NAME_SETTINGS, type Names } from "./names.ts";
export { type BrandingPlan, planBranding, sourceIn } from "./plan.ts";
export { finderOf, resolveBranding } from "./resolve.ts";
export { brandingPublisher } from "./service.ts";
export { readSource } from "./values.ts";
