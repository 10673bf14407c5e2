import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "@hearth/sandbox";
import type { ServiceProcess } from "./process.ts";

const BETWEEN_CUTS_MS = 150;

export function connectionsOf({ spec: { proxies } }: ServiceProcess): { made: number; open: number } {
  const counts = [...proxies.api, ...proxies.nats].map((proxy) => proxy.count());
  return {
    made: counts.reduce((sum, { made }) => sum + made, 0),
    open: counts.reduce((sum, { open }) => sum + open, 0),
  };
}

/**
 * Cuts the replica off from NATS until it has made this many new connections. A watcher then gives up each of
 * its watches by itself, so one that it forgets stays open.
 */
export async function forceReconnects(replica: ServiceProcess, count: number): Promise<void> {
  const made = (): number => connectionsOf(replica).made;
  const goal = made() + count;
  const cut = async (): Promise<boolean> => {
    for (const proxy of replica.spec.proxies.nats) proxy.cut();
    const before = made();
    // A cut that comes sooner finds no watch to end.
    await waitUntil(async () => made() > before + 10, 2000);
    await sleep(BETWEEN_CUTS_MS);
    return made() >= goal;
  };
  if (!(await waitUntil(cut, count * 400)))
    throw new Error(`Only ${made() - goal + count} of ${count} reconnects came`);
}
