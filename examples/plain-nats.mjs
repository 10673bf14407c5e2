// Prints every Secret's history and then its changes, with nothing but a NATS client.
// node plain-nats.mjs NATS_URL [CLUSTER]
import { connect } from "nats";

const [servers, cluster = "default"] = process.argv.slice(2);
if (!servers) throw new Error("Usage: node plain-nats.mjs NATS_URL [CLUSTER]");
const connection = await connect({ servers, maxReconnectAttempts: -1 });

// hearth.v1.<cluster>.<topic>.<namespace>.<group>.<kind>.<name>, where _ is the core group.
// One filter as text: a list needs nats-server 2.10.
const filterSubjects = `hearth.v1.${cluster}.object.*._.Secret.*`;
const consumer = await connection.jetstream().consumers.get(`HEARTH_${cluster}`, { filterSubjects });
const messages = await consumer.consume();
process.once("SIGINT", () => messages.stop());

for await (const message of messages) {
  /** @type {{ type: string, namespace: string, name: string, refresh?: boolean }} */
  const { type, namespace, name, refresh } = message.json();
  if (!refresh) process.stdout.write(`${type} ${namespace}/${name}\n`);
}
await connection.close();
