import { build } from "esbuild";

// Split, so that a process loads only its own command and service.
await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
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

await build({
  entryPoints: ["main.tsx", "style.css", "index.html"].map((file) => `../console/src/${file}`),
  outdir: "dist/console",
  bundle: true,
  format: "esm",
  minify: true,
  loader: { ".html": "copy" },
  logLevel: "warning",
});
