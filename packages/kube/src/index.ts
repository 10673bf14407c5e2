export * from "./api.ts";
export { type Discovery, pathOf, type Resource } from "./discovery.ts";
export { ApiError, hasStatus, tolerate } from "./errors.ts";
export type { Representation } from "./representation.ts";
export { StallError } from "./transport.ts";
export type { WatchEvent } from "./watch.ts";
