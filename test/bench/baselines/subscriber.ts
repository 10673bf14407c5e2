// Follows a stream from its end with the NATS client alone, and prints when each change arrived.
// Usage: subscriber NATS_URL STREAM FILTER COUNT
import { connect, DeliverPolicy } from "nats";
import { arrivals } from "../arrivals.ts";

const [servers, stream = "", filterSubjects, count] = process.argv.slice(2);
const jetstream = (await connect({ servers })).jetstream();
const consumer = await jetstream.consumers.get(stream, { filterSubjects, deliver_policy: DeliverPolicy.New });
const messages = await consumer.consume();
const arrived = arrivals(Number(count));
for await (const message of messages) arrived(message.json<{ data: Parameters<typeof arrived>[0] }>().data);
