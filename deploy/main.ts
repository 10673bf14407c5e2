import { generate } from "./generate.ts";

// `npm run generate` starts in the repository's root.
await generate("deploy", "package.json");
