export { type CustomKind, customResourceDefinition, installCrds } from "./crds.ts";
export { type FindOptions, findProgram } from "./programs/find.ts";
export type { Progress } from "./programs/source.ts";
export { type ProgramName, programNames } from "./programs/table.ts";
export { type Samples, seedSamples } from "./samples/seed.ts";
export { type KubeconfigOptions, type Sandbox, type SandboxOptions, startSandbox } from "./sandbox.ts";
export { type NatsOptions, type NatsServer, startNats } from "./servers/nats.ts";
export type { ListenerHandle, ServerHandle } from "./servers/server.ts";
