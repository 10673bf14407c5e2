import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

let parsed = 0;
for await (const line of createInterface({ input: createReadStream(process.argv[2] ?? "") }))
  if (JSON.parse(line) !== null) parsed++;
process.stdout.write(`${parsed}\n`);
