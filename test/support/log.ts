import { connect } from "nats";
import type { Json } from "./cluster.ts";

export interface Stored {
  sequence: number;
  subject: string;
  contentType: string | undefined;
  text: string;
  /** Undefined if the message is not JSON. */
  event: Json;
}

/** Every message in a cluster's stream, read with the NATS client alone. */
export async function readStream(natsUrl: string, cluster = "default"): Promise<Stored[]> {
  const connection = await connect({ servers: natsUrl, reconnect: false });
  try {
    const stream = `HEARTH_${cluster}`;
    const { state } = await (await connection.jetstreamManager()).streams.info(stream);
    const stored: Stored[] = [];
    if (state.messages === 0) return stored;
    const consumer = await connection.jetstream().consumers.get(stream);
    for await (const message of await consumer.consume({ max_messages: 1000 })) {
      const text = message.string();
      stored.push({
        sequence: message.seq,
        subject: message.subject,
        contentType: message.headers?.get("Content-Type"),
        text,
        event: parse(text),
      });
      if (message.seq >= state.last_seq) break;
    }
    await consumer.delete().catch(() => undefined);
    return stored;
  } finally {
    await connection.close();
  }
}

/** The events whose type starts with `type`, oldest first. */
export async function eventsOf(type: string, natsUrl: string, cluster?: string): Promise<Json[]> {
  return (await readStream(natsUrl, cluster))
    .map(({ event }) => event)
    .filter((event) => event?.type?.startsWith(type));
}

function parse(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
