import { readState } from "@hearth/bus";
import { type HearthEvent, subjectFilter, type Topic } from "@hearth/events";
import { withBus } from "./log.ts";
import { entryIn, type HistoryConfig, withHistory } from "./replay/source.ts";
import { Timeline, travel } from "./replay/timeline.ts";

export interface LastEvents {
  readonly cluster: string;
  readonly events: readonly HearthEvent[];
  /** The moment that they are the state of. */
  readonly now: number;
}

/** The last event on each subject of some topics: now, at an earlier time, or at the end of a recording. */
export function lastEvents(
  config: HistoryConfig & { readonly at?: number | undefined },
  topics: readonly Topic[],
  signal: AbortSignal,
): Promise<LastEvents> {
  const { natsUrl, cluster, from, at } = config;
  if (natsUrl !== undefined && from === undefined && at === undefined) {
    return withBus({ ...config, natsUrl }, async (bus) => {
      const events: HearthEvent[] = [];
      for (const topic of topics) {
        for await (const message of readState(bus, subjectFilter({ cluster, topic }), signal))
          events.push(...entryIn(message).flatMap(({ event }) => event ?? []));
      }
      return { cluster, events, now: Date.now() };
    });
  }
  return withHistory(config, signal, async (history) => {
    const timeline = new Timeline({
      keeps: ({ subject }) => topics.some((topic) => subject.split(".", 4)[3] === topic),
    });
    await travel(history, timeline, { until: at });
    return { cluster: history.cluster, events: timeline.events(), now: timeline.time };
  });
}
