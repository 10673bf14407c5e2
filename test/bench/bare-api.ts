import type { IncomingMessage } from "node:http";
import { Agent, request, type RequestOptions } from "node:https";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";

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
  return ({ path, write }) =>
    new Promise((resolve, reject) => {
      const headers = Object.assign(write ? { "content-type": write.contentType } : {}, credentials.headers);
      request(`${server}${path}`, { agent, headers, method: write?.method }, (response) =>
        (response.statusCode ?? 500) < 300 ? resolve(response) : reject(new Error(`${path}: ${response.statusCode}`)),
      )
        .on("error", reject)
        .end(write && JSON.stringify(write.body));
    });
}
