import { setFlagsFromString } from "node:v8";
import { type Service, SERVICE_SETTINGS } from "@hearth/runtime";
import { type Command, defineCommand, EXIT } from "../command.ts";
import { Fleet } from "../fleet.ts";

/** By default V8 lets the heap grow to four times what is live, where the machine has room. */
const HEAP_GROWTH = "--heap-growing-percent=30";

export function runCommand(service: Service): Command {
  return defineCommand({
    settings: { ...SERVICE_SETTINGS, ...service.settings },
    async run({ config, signal }) {
      setFlagsFromString(HEAP_GROWTH);
      await new Fleet([service], config, signal).finished;
      return EXIT.fine;
    },
  });
}
