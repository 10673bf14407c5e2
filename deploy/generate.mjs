import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const bundle = new URL("dist/generate.js", import.meta.url);

// Node 20 does not run TypeScript.
await build({
  entryPoints: [here("generate.ts")],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: "esm",
  platform: "node",
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
const { generate } = await import(bundle.href);
await generate(here("."), here("../package.json"));
