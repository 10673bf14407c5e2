import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { goArch } from "../programs/table.ts";
import { freePort, LOOPBACK, retryOnTakenPort } from "./ports.ts";
import { probeHttp } from "./probe.ts";
import { Listener, toArguments } from "./server.ts";

export function startEtcd(program: string, directory: string, signal?: AbortSignal): Promise<Listener> {
  return retryOnTakenPort(async () => {
    const url = `http://${LOOPBACK}:${await freePort()}`;
    const peerUrl = `http://${LOOPBACK}:${await freePort()}`;
    const id = `hearth-${randomUUID()}`;
    const etcd = new Listener({
      name: "etcd",
      program,
      directory,
      url,
      args: toArguments({
        name: id,
        "data-dir": join(directory, "etcd"),
        "listen-client-urls": url,
        "advertise-client-urls": url,
        "listen-peer-urls": peerUrl,
        "initial-advertise-peer-urls": peerUrl,
        "initial-cluster": `${id}=${peerUrl}`,
        // A lone member still waits out part of an election before it serves.
        "heartbeat-interval": 20,
        "election-timeout": 200,
        // The state is thrown away on exit, and only a power cut loses what was not synced.
        "unsafe-no-fsync": true,
      }),
      // etcd 3.4 refuses to run on Arm without this.
      env: goArch === "amd64" ? {} : { ETCD_UNSUPPORTED_ARCH: goArch },
      async isReady() {
        const members = await probeHttp(`${url}/v3/cluster/member/list`, { method: "POST" }, "{}");
        return members?.includes(id) ?? false;
      },
    });
    await etcd.start(signal);
    return etcd;
  });
}
