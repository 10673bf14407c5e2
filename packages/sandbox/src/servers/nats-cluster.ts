import { readFile } from "node:fs/promises";
import type { FindOptions } from "../programs/find.ts";
import { waitUntil } from "../wait.ts";
import { type NatsOptions, type NatsServer, startNats } from "./nats.ts";
import { freePort, LOOPBACK, PortTakenError, retryOnTakenPort } from "./ports.ts";
import { probeHttp } from "./probe.ts";

export interface NatsCluster {
  readonly nodes: readonly NatsServer[];
  close(): Promise<void>;
}

export interface NatsClusterOptions extends FindOptions {
  /** Each node's configuration, which must listen for routes on its own port. Default: only that. */
  readonly configure?: (node: number, routePorts: readonly number[]) => Promise<Pick<NatsOptions, "config" | "env">>;
}

const NODES = 3;
const ELECTION_TIMEOUT_MS = 60_000;

/** Starts three nats-servers as one JetStream cluster on loopback, and waits until they have a leader. */
export function startNatsCluster(options: NatsClusterOptions = {}): Promise<NatsCluster> {
  return retryOnTakenPort(async () => {
    const ports = await Promise.all(Array.from({ length: NODES }, freePort));
    const monitors = (await Promise.all(ports.map(freePort))).map((port) => `${LOOPBACK}:${port}`);
    const routes = ports.map((port) => `"nats://${LOOPBACK}:${port}"`).join(", ");
    const nodes: NatsServer[] = [];
    const close = async (): Promise<void> => {
      await Promise.all(nodes.map((node) => node.kill().then(() => node.close())));
    };
    const hasLeader = async (): Promise<boolean> => {
      const logs = await Promise.all(nodes.map(({ logFile }) => readFile(logFile, "utf8")));
      const taken = logs.find((log) => /address already in use/i.test(log));
      if (taken) throw new PortTakenError(taken);
      // Asked, and not read from the logs: a follower does not always log the leader that it follows.
      const answers = await Promise.all(monitors.map((monitor) => probeHttp(`http://${monitor}/healthz`, {})));
      return answers.every((answer) => answer !== undefined);
    };
    try {
      for (const [node, port] of ports.entries()) {
        const { config, env } = (await options.configure?.(node, ports)) ?? {
          config: `cluster { name: hearth, listen: "${LOOPBACK}:${port}", routes: [${routes}] }`,
        };
        nodes.push(await startNats({ ...options, env, config: `${config ?? ""}\nhttp: "${monitors[node]}"` }));
      }
      if (await waitUntil(hasLeader, ELECTION_TIMEOUT_MS, options.signal)) return { nodes, close };
      throw new Error(
        `NATS elected no leader in ${ELECTION_TIMEOUT_MS / 1000} s. Check that the machine is not overloaded.`,
      );
    } catch (error) {
      await close();
      throw error;
    }
  });
}
