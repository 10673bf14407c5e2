import { eventIn, follow, type LogMessage } from "@hearth/bus";
import { type HearthEvent, subjectFilter, TOPICS } from "@hearth/events";
import { BUS_SETTINGS, Duration, messageOf, oneOf, Switch } from "@hearth/runtime";
import { defineCommand, EXIT, NAMESPACE_SETTING, OUTPUT_SETTING } from "../command.ts";
import { eventLine } from "../describe-event.ts";
import { withBus } from "../log.ts";
import { note, print } from "../output.ts";

export const command = defineCommand({
  settings: {
    ...BUS_SETTINGS,
    ...NAMESPACE_SETTING,
    topic: { schema: oneOf(TOPICS).optional(), value: "TOPIC", help: `only one of ${TOPICS.join(", ")}` },
    since: { schema: Duration.optional(), value: "DURATION", help: "start this long ago (default: now)" },
    follow: { schema: Switch.default(true), help: "wait for more at the end of the log (default: true)" },
    all: { schema: Switch.default(false), help: "also show checkpoints, refreshes and status" },
    ...OUTPUT_SETTING,
  },

  async run({ config, signal }) {
    const { cluster, topic, namespace, since } = config;
    const from = since === undefined ? "now" : { time: new Date(Math.max(Date.now() - since, 1000)) };
    const isShown = (event: HearthEvent): boolean => config.all || !isRoutine(event, topic);
    const lineFor = (message: LogMessage): string[] => {
      const event = eventIn(message, ({ sequence }, cause) => note(`Skipped message ${sequence}: ${messageOf(cause)}`));
      if (!event || !isShown(event)) return [];
      return [
        config.output === "json"
          ? Buffer.from(message.payload)
              .toString()
              .replace(/[\r\n\t]/g, "")
          : eventLine(message.sequence, event),
      ];
    };
    await withBus(config, async (bus) => {
      let state: "starting" | "reading" | "interrupted" = "starting";
      for await (const item of follow(bus, { filter: subjectFilter({ cluster, topic, namespace }), from, signal })) {
        if (item.type === "lost-place") {
          note("The log was wiped, restored or trimmed past this point. Events may be missing.");
        } else if (item.type === "interrupted") {
          if (state === "starting" || !config.follow) throw item.cause;
          if (state === "reading") note(`${messageOf(item.cause)}; waiting`);
          state = "interrupted";
        } else {
          if (state !== "reading" && config.follow) note(`Following ${cluster} at ${bus.url}. Ctrl-C stops.`);
          state = "reading";
          await print(item.messages.flatMap(lineFor));
          if (item.caughtUp && !config.follow) return;
        }
      }
    });
    return EXIT.fine;
  },
});

/** Naming a topic asks for its routine events too. */
function isRoutine({ type, refresh }: HearthEvent, topic: string | undefined): boolean {
  return (
    refresh === true ||
    (topic === undefined && (type === "hearth.watch.checkpoint" || type === "hearth.service.status"))
  );
}
