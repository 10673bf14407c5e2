import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const outfile = "deploy/dist/generate.js";

// Node 20 does not run TypeScript.
await build({
  entryPoints: ["deploy/main.ts"],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
await import(pathToFileURL(outfile).href);
