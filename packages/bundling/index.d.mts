import type { BuildOptions, Plugin } from "esbuild";

export const NODE_BUNDLE: BuildOptions;
export const TRIM: Plugin;
