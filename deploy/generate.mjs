import { pathToFileURL } from "node:url";
import { NODE_BUNDLE } from "@hearth/bundling";
import { build } from "esbuild";

// Node 20 does not run TypeScript.
await build({ ...NODE_BUNDLE, entryPoints: { generate: "deploy/main.ts" }, outdir: "deploy/dist" });
await import(pathToFileURL("deploy/dist/generate.js").href);
