/** Modules that cost every process megabytes, for code that Hearth never runs. Each is replaced by the part that it uses. */
const TRIMMED = [
  // Sixty languages of error messages.
  [/zod\/v4\/locales\/index\.js$/, 'export { default as en } from "./en.js";'],
  // Its default metrics, OpenTelemetry, the Pushgateway and clusters of processes.
  [
    /prom-client\/index\.js$/,
    `exports.Counter = require("./lib/counter"); exports.Gauge = require("./lib/gauge");
     exports.Histogram = require("./lib/histogram"); exports.Registry = require("./lib/registry");`,
  ],
  // The kubeconfig loader imports two names from the index of the generated API client.
  [
    /client-node\/dist\/gen\/index\.js$/,
    'export { createConfiguration } from "./configuration.js"; export { ServerConfiguration } from "./servers.js";',
  ],
];

/**
 * Not for a program that uses the generated API client.
 * @type {import("esbuild").Plugin}
 */
export const TRIM = {
  name: "trim",
  setup(build) {
    for (const [filter, contents] of TRIMMED) build.onLoad({ filter }, () => ({ contents }));
  },
};

/** esbuild's options for a Node program. The benchmarks' baselines share them, so that none pays more to start. */
export const NODE_BUNDLE = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // node-fetch's fallback for a Node without URL, and its Unicode tables.
  alias: { "whatwg-url": "node:url" },
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
};
