import type { IncomingMessage } from "node:http";
import { Agent, request, type RequestOptions } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";

/** As Kubernetes' own client does, when it is told to come back later. */
const RETRIES = 10;

export interface BareRequest {
  readonly path: string;
  /** Without this, it is a GET. */
  readonly write?: { readonly method: string; readonly contentType: string; readonly body: unknown };
}

/** The least that a client of the API server can be, for baselines and load. It keeps its connections alive. */
export async function bareApi(kubeconfig: string): Promise<(request: BareRequest) => Promise<IncomingMessage>> {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  const credentials: RequestOptions = {};
  await config.applyToHTTPSOptions(credentials);
  const agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity, ca: credentials.ca });
  const server = config.getCurrentCluster()?.server;
  const sendOnce = ({ path, write }: BareRequest): Promise<IncomingMessage> =>
    new Promise((resolve, reject) => {
      const headers = Object.assign(write ? { "content-type": write.contentType } : {}, credentials.headers);
      request(`${server}${path}`, { agent, headers, method: write?.method }, resolve)
        .on("error", reject)
        .end(write && JSON.stringify(write.body));
    });
  return async (asked) => {
    let response = await sendOnce(asked);
    for (let retry = 0; response.statusCode === 429 && retry < RETRIES; retry++) {
      await sleep(1000 * Number(response.resume().headers["retry-after"] ?? 1));
      response = await sendOnce(asked);
    }
    if ((response.statusCode ?? 500) < 300) return response;
    throw new Error(`${asked.path}: ${response.resume().statusCode}`);
  };
}
