import { envelope, streamName, streamSubjects, subjectOf } from "@hearth/events";
import type { NatsConnection } from "nats";

const OBJECTS = 1000;

/** Makes a cluster's stream and writes changes of Secrets to it until retention has begun to remove them. */
export async function fillLog(connection: NatsConnection, cluster: string, maxBytes: number): Promise<void> {
  const { streams } = await connection.jetstreamManager();
  await streams.add({ name: streamName(cluster), subjects: [streamSubjects(cluster)], max_bytes: maxBytes });
  const jetstream = connection.jetstream({ timeout: 30_000 });
  for (let version = 1, written = 0; written < maxBytes * 1.05; version++) {
    const changes = Array.from({ length: OBJECTS }, (_, index) => {
      const address = {
        cluster,
        topic: "object",
        namespace: "load",
        group: "",
        kind: "Secret",
        name: `s${index}`,
      } as const;
      const metadata = { namespace: "load", name: address.name, uid: address.name, resourceVersion: `${version}` };
      const text = JSON.stringify({
        ...envelope({ cluster, service: "watcher" }, "hearth.object.updated"),
        data: { object: { apiVersion: "v1", kind: "Secret", metadata } },
      });
      written += text.length;
      return jetstream.publish(subjectOf(address), text);
    });
    await Promise.all(changes);
  }
}
