import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type NatsOptions, startNats } from "@hearth/sandbox";
import { connect, type JetStreamManager } from "nats";
import { expect, it, onTestFinished } from "vitest";

async function start(options?: NatsOptions) {
  const server = await startNats(options);
  onTestFinished(() => server.close());
  return server;
}

async function manage<T>(url: string, use: (manager: JetStreamManager) => Promise<T>): Promise<T> {
  const connection = await connect({ servers: url });
  try {
    return await use(await connection.jetstreamManager());
  } finally {
    await connection.close();
  }
}

it("has room for many streams of 2 GiB", async () => {
  const { url } = await start();
  const reserved = await manage(url, async ({ streams }) => {
    for (let n = 0; n < 100; n++) await streams.add({ name: `S${n}`, max_bytes: 2 ** 31 });
    return (await streams.list().next()).map(({ config }) => config.max_bytes);
  });
  expect(reserved).toEqual(Array(100).fill(2 ** 31));
});

it.each(["stop", "kill"] as const)("comes back after %s on the same port with the same store", async (end) => {
  const server = await start();
  await manage(server.url, ({ streams }) => streams.add({ name: "KEPT" }));
  const first = server.pid;
  await server[end]();
  await expect(connect({ servers: server.url })).rejects.toThrow(/CONNECTION_REFUSED/);
  await Promise.all([server.start(), server.start()]);
  expect(server.pid).not.toBe(first);
  expect(await manage(server.url, ({ streams }) => streams.names().next())).toEqual(["KEPT"]);
});

it("comes back empty when its store was wiped", async () => {
  const server = await start();
  await manage(server.url, ({ streams }) => streams.add({ name: "LOST" }));
  await server.kill();
  await rm(server.storeDirectory, { recursive: true });
  await server.start();
  expect(await manage(server.url, ({ streams }) => streams.names().next())).toEqual([]);
});

it("takes extra configuration", async () => {
  const { url } = await start({ config: "authorization { token: sesame }" });
  await expect(connect({ servers: url })).rejects.toThrow(/Authorization Violation/);
  await (await connect({ servers: url, token: "sesame" })).close();
});

it("reports the log's tail when the configuration is wrong", async () => {
  await expect(startNats({ config: "no_such_setting: 1" })).rejects.toThrow(/exited with code 1.*no_such_setting/s);
});

it("removes the folder it made, keeps the one it was given, and stays closed", async () => {
  const directory = await mkdtemp(join(tmpdir(), "hearth-test-"));
  onTestFinished(() => rm(directory, { recursive: true }));
  const [own, given] = await Promise.all([start(), start({ directory })]);
  await Promise.all([own.close(), given.close()]);
  expect([existsSync(own.storeDirectory), existsSync(given.storeDirectory)]).toEqual([false, true]);
  await expect(given.start()).rejects.toThrow(/has been closed/);
});
