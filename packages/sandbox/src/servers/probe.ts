import { request as httpRequest } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { LOOPBACK } from "./ports.ts";

const PROBE_TIMEOUT_MS = 2000;

/** The body of a 200 response, or undefined for any other outcome. */
export function probeHttp(url: string, options: RequestOptions, body?: string): Promise<string | undefined> {
  const request = url.startsWith("https:") ? httpsRequest : httpRequest;
  return new Promise((resolve) => {
    const fail = (): void => resolve(undefined);
    request(url, { ...options, agent: false, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }, (response) => {
      text(response).then((answer) => resolve(response.statusCode === 200 ? answer : undefined), fail);
    })
      .on("error", fail)
      .end(body);
  });
}

/** The first line that a server sends unasked, or as much of it as came in time. */
export function probeGreeting(port: number): Promise<string> {
  return new Promise((resolve) => {
    let greeting = "";
    const socket = connect({ host: LOOPBACK, port, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    socket.on("data", (chunk) => {
      greeting += chunk.toString();
      if (greeting.includes("\n")) socket.destroy();
    });
    socket.on("error", () => resolve(greeting)).on("close", () => resolve(greeting));
  });
}
