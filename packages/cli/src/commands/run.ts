import { setFlagsFromString } from "node:v8";
import { type Service, SERVICE_SETTINGS } from "@hearth/runtime";
import { type Command, defineCommand, EXIT } from "../command.ts";
import { Fleet } from "../fleet.ts";

/** By default V8 lets the heap grow to four times what is live, and may keep what start-up needed for minutes. */
const THRIFTY_HEAP = "--heap-growing-percent=30 --optimize-for-size";

export function runCommand(service: Service): Command {
  return defineCommand({
    settings: { ...SERVICE_SETTINGS, ...service.settings },
    async run({ config, signal }) {
      setFlagsFromString(THRIFTY_HEAP);
      await new Fleet([service], config, signal).finished;
      return EXIT.fine;
    },
  });
}
