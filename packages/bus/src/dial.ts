import { readFileSync } from "node:fs";
import { connect, type ConnectionOptions, credsAuthenticator, type NatsConnection } from "nats";
import { messageOf } from "./waiting.ts";

export interface DialOptions {
  /** One URL, or several with commas between. It may carry `user:password@` or `token@`. */
  readonly url: string;
  /** Shown in the server's list of connections. */
  readonly name?: string;
  readonly credsFile?: string | undefined;
  readonly caFile?: string | undefined;
}

/** The bus cannot be used at present. The message names the cause and the remedy. */
export class BusError extends Error {
  override name = "BusError";
}

export function serverUrls(url: string): URL[] {
  return url.split(",").map((part) => {
    const text = part.includes("://") ? part.trim() : `nats://${part.trim()}`;
    const parsed = URL.canParse(text) ? new URL(text) : undefined;
    if (parsed?.hostname && ["nats:", "tls:"].includes(parsed.protocol)) return parsed;
    throw new BusError("The NATS URL must look like nats://HOST:4222 or tls://HOST:4222");
  });
}

/** Without its credentials. */
export function displayUrl(url: string): string {
  return serverUrls(url)
    .map(({ protocol, host }) => `${protocol}//${host}`)
    .join(",");
}

/** One connection that does not reconnect by itself, so nothing buffered for an old server reaches a new one. */
export async function dial({ url, name, credsFile, caFile }: DialOptions): Promise<NatsConnection> {
  const servers = serverUrls(url);
  try {
    const options: ConnectionOptions = {
      servers: servers.map(({ host }) => host),
      name,
      reconnect: false,
      timeout: 3000,
      pingInterval: 3000,
      maxPingOut: 3,
      // Whatever a subscription on our own subjects then receives was written by someone else.
      noEcho: true,
      noAsyncTraces: true,
      ...userInfo(servers),
    };
    if (credsFile) options.authenticator = credsAuthenticator(readFileSync(credsFile));
    if (caFile || servers.some(({ protocol }) => protocol === "tls:")) options.tls = caFile ? { caFile } : {};
    return await connect(options);
  } catch (cause) {
    throw new BusError(
      `Cannot connect to NATS at ${displayUrl(url)}: ${messageOf(cause)}. Check that it runs, and --nats-url and its credentials.`,
      { cause },
    );
  }
}

function userInfo(servers: readonly URL[]): ConnectionOptions {
  const server = servers.find(({ username }) => username !== "");
  if (!server) return {};
  const user = decodeURIComponent(server.username);
  return server.password === "" ? { token: user } : { user, pass: decodeURIComponent(server.password) };
}
