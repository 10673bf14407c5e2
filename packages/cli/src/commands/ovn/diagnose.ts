import { diagnose, readCaptures } from "@hearth/ovn-plunger";
import { defineCommand, OUTPUT_SETTING } from "../../command.ts";
import { nameOf, readText } from "../../manifests.ts";
import { printResult } from "../../output.ts";
import { describeDatabases, exitCodeFor } from "./describe.ts";

export const command = defineCommand({
  args: ["<FILE>"],
  settings: OUTPUT_SETTING,

  async run({ config, args: [file = "-"] }) {
    const databases = readCaptures(await readText(file), nameOf(file)).map(({ name, capture }) => ({
      db: name,
      diagnosis: diagnose(capture),
    }));
    const [first, second] = databases;
    await printResult(config.output, first && !second ? { db: first.db, ...first.diagnosis } : { databases }, () =>
      describeDatabases(databases),
    );
    return exitCodeFor(databases);
  },
});
