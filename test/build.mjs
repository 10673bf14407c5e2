import { readdirSync } from "node:fs";
import { build } from "esbuild";

const baselines = readdirSync("bench/baselines").map((file) => ({
  in: `bench/baselines/${file}`,
  out: `baselines/${file.replace(/\.ts$/, "")}`,
}));

// Bundled as `hearth` is, so that no baseline pays more to start.
await build({
  entryPoints: [
    { in: "bench/main.ts", out: "bench" },
    { in: "faults/main.ts", out: "soak" },
    { in: "checks/main.ts", out: "check-imports" },
    ...baselines,
  ],
  outdir: "dist",
  bundle: true,
  external: ["esbuild", "oxc-parser"],
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
