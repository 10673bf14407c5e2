export * from "@hearth/bus/waiting";
export * from "./certificates.ts";
export * from "./share.ts";
