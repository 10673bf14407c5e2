import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { Agent, createServer as createHttpsServer, request as httpsRequest } from "node:https";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import type { Sandbox } from "@hearth/sandbox";

const LOOPBACK = "127.0.0.1";

export interface TcpProxy {
  readonly port: number;
  /** Connections forwarded so far, and those whose client has not closed them. */
  count(): { made: number; open: number };
  /** The connections now open stay open and forward nothing, not even a close. New ones work. */
  stall(): void;
  /** Closes the connections now open. */
  cut(): void;
  /** While on, new connections are reset at once. */
  refuse(on: boolean): void;
  close(): Promise<void>;
}

export async function startTcpProxy(targetPort: number): Promise<TcpProxy> {
  const sockets = new Set<Socket>();
  const stalled = new WeakSet<Socket>();
  const clients = new Set<Socket>();
  let made = 0;
  let refusing = false;

  const forward = (from: Socket, to: Socket): void => {
    sockets.add(from);
    from.pipe(to);
    from.on("error", () => {
      if (!stalled.has(from)) to.destroy();
    });
    from.on("close", () => sockets.delete(from));
  };
  const socketOptions = { allowHalfOpen: true, noDelay: true };
  const server = createServer(socketOptions, (client) => {
    if (refusing) {
      client.resetAndDestroy();
      return;
    }
    made++;
    clients.add(client.on("close", () => clients.delete(client)));
    const upstream = connect({ ...socketOptions, host: LOOPBACK, port: targetPort });
    forward(client, upstream);
    forward(upstream, client);
  });
  const cut = (): void => sockets.forEach((socket) => socket.destroy());

  return {
    port: await listen(server),
    count: () => ({ made, open: clients.size }),
    stall() {
      for (const socket of sockets) {
        stalled.add(socket);
        socket.unpipe();
      }
    },
    cut,
    refuse(on) {
      refusing = on;
    },
    close() {
      cut();
      return close(server);
    },
  };
}

export interface ProxiedRequest {
  readonly method: string;
  /** Path and query. */
  readonly url: string;
}

export interface Answer {
  readonly status: number;
  readonly headers?: OutgoingHttpHeaders;
  /** A string is sent as it is, anything else as JSON. */
  readonly body?: unknown;
}

export interface Reset {
  /** Counts the body as sent, so compressed if it is. A shorter body passes whole. */
  readonly resetAfterBytes: number;
}

/** Undefined passes the request through. */
export type Intercept = (request: ProxiedRequest) => Answer | Reset | undefined;

export interface ApiProxy {
  readonly url: string;
  readonly kubeconfig: string;
  /** Every request so far, intercepted or not. */
  readonly requests: ProxiedRequest[];
  /** The responses now open stay open and send nothing more. New requests work. */
  stall(): void;
  close(): Promise<void>;
}

/** An HTTPS proxy in front of the sandbox's API server. It does not carry upgrades such as exec. */
export async function startApiProxy(sandbox: Sandbox, intercept: Intercept = () => undefined): Promise<ApiProxy> {
  const requests: ProxiedRequest[] = [];
  const open = new Set<Exchange>();
  // Only the TCP socket under a TLS one can send a reset.
  const connections = new Map<number | undefined, Socket>();
  const agent = new Agent({ ca: sandbox.ca, keepAlive: true });
  const tls = { cert: await readFile(sandbox.tlsFiles.cert), key: await readFile(sandbox.tlsFiles.key) };

  const server = createHttpsServer({ ...tls, keepAliveTimeout: 0 }, (request, response) => {
    const seen = { method: request.method ?? "GET", url: request.url ?? "/" };
    requests.push(seen);
    const fault = intercept(seen);
    if (fault && "status" in fault) return answer(response, fault);

    const connection = connections.get(request.socket.remotePort);
    const exchange: Exchange = {
      response,
      stalled: false,
      budget: fault?.resetAfterBytes ?? Infinity,
      reset: () => void connection?.resetAndDestroy(),
    };
    const upstream = httpsRequest(sandbox.url, {
      agent,
      method: seen.method,
      path: seen.url,
      headers: request.headers,
    });
    upstream.on("response", (source) => relay(source, exchange));
    upstream.on("error", () => abandon(exchange));
    open.add(exchange);
    response.on("close", () => {
      open.delete(exchange);
      if (!response.writableEnded) upstream.destroy();
    });
    request.pipe(upstream);
  });
  server.on("connection", (socket: Socket) => {
    const { remotePort } = socket;
    connections.set(remotePort, socket);
    socket.on("close", () => connections.delete(remotePort));
  });

  const url = `https://${LOOPBACK}:${await listen(server)}`;
  return {
    url,
    kubeconfig: await sandbox.writeKubeconfig({ name: `proxy-${randomUUID()}`, server: url }),
    requests,
    stall() {
      for (const exchange of open) exchange.stalled = true;
    },
    close() {
      for (const socket of connections.values()) socket.destroy();
      agent.destroy();
      return close(server);
    },
  };
}

interface Exchange {
  readonly response: ServerResponse;
  stalled: boolean;
  /** Bytes left before the reset. */
  budget: number;
  readonly reset: () => void;
}

function relay(source: IncomingMessage, exchange: Exchange): void {
  const { response } = exchange;
  source.on("error", () => abandon(exchange));
  if (exchange.stalled) return;
  // A quiet watch sends headers and then nothing.
  response.writeHead(source.statusCode ?? 502, source.headers).flushHeaders();
  response.on("drain", () => source.resume());
  source.on("data", (chunk: Buffer) => {
    if (exchange.stalled) return;
    if (chunk.length >= exchange.budget) {
      exchange.stalled = true;
      response.write(chunk.subarray(0, exchange.budget), exchange.reset);
      return;
    }
    exchange.budget -= chunk.length;
    if (!response.write(chunk)) source.pause();
  });
  source.on("end", () => {
    if (!exchange.stalled) response.end();
  });
}

function abandon({ response, stalled }: Exchange): void {
  if (!stalled) response.destroy();
}

function answer(response: ServerResponse, { status, headers, body = "" }: Answer): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), "listening");
  return (server.address() as AddressInfo).port;
}

function close(server: Server): Promise<void> {
  return new Promise((resolve) => server.close(() => resolve()));
}
