// Reads and parses the last message on each subject of a stream, keeps none, and prints how many there were.
// Usage: read-state NATS_URL STREAM
import { AckPolicy, connect, DeliverPolicy, type JsMsg } from "nats";

const [servers, stream = ""] = process.argv.slice(2);
const connection = await connect({ servers });
const { name, num_pending: count } = await (
  await connection.jetstreamManager({ timeout: 30_000 })
).consumers.add(stream, {
  deliver_policy: DeliverPolicy.LastPerSubject,
  filter_subject: "hearth.>",
  ack_policy: AckPolicy.None,
  mem_storage: true,
});
const consumer = await connection.jetstream().consumers.get(stream, name);
let parsed = 0;
await new Promise<void>((resolve, reject) => {
  const callback = (message: JsMsg): void => {
    if (message.json() !== null && ++parsed === count) resolve();
  };
  consumer.consume({ max_messages: 1000, callback }).catch(reject);
});
await consumer.delete();
process.stdout.write(`${count}\n`);
process.exit();
