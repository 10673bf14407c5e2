import { connectBus, consume } from "@hearth/bus";
import { inboxPrefix } from "@hearth/bus/permissions";
import { connect, type NatsConnection } from "nats";
import { onTestFinished } from "vitest";

/** A plain NATS client for a URL with a user, closed when the test ends. */
export async function plainClient(url: string) {
  const { host, username: user, password: pass } = new URL(url.split(",")[0]!);
  const connection = await connect({ servers: host, user, pass, inboxPrefix: inboxPrefix(user), reconnect: false });
  onTestFinished(() => connection.close());
  return connection;
}

/** Whether the server objects to what `act` sends. It does so before it answers the next ping. */
export async function isRefused(url: string, act: (connection: NatsConnection) => unknown) {
  const connection = await plainClient(url);
  let refused = false;
  void (async () => {
    for await (const { permissionContext } of connection.status()) refused ||= permissionContext !== undefined;
  })();
  act(connection);
  await connection.flush();
  await connection.flush();
  return refused;
}

/** The subjects that a subscriber receives when it connects as `hearth credentials` says. The list keeps growing. */
export async function received(given: { url: string; cluster: string; consumer: string; filter: string }) {
  const bus = await connectBus(given);
  const subjects: string[] = [];
  const stop = new AbortController();
  const consuming = consume(bus, {
    name: given.consumer,
    filter: given.filter,
    signal: stop.signal,
    handle: (_, { subject }) => void subjects.push(subject),
    onMalformed: ({ subject }) => void subjects.push(subject),
  });
  onTestFinished(async () => {
    stop.abort();
    await consuming;
    await bus.close();
  });
  return subjects;
}
