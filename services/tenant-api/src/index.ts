export { ApplicationKind } from "./applications/kind.ts";
export { tenantApi } from "./service.ts";
