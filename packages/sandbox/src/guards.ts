import { spawn } from "node:child_process";

/** Cancels a guard. */
export type Release = () => void;

/** Kills a process group if this process dies first. */
export function guardProcessGroup(leader: number): Release {
  return onOwnDeath('kill -s KILL -- "-$1"', String(leader));
}

/** Removes a folder if this process dies first. */
export function guardDirectory(path: string): Release {
  // The pause lets the other guards end the servers that still write there.
  return onOwnDeath('sleep 1; rm -rf -- "$1"', path);
}

// No handler runs on SIGKILL, but the kernel closes our end of the pipe, and that ends the shell's `read`.
function onOwnDeath(script: string, argument: string): Release {
  const shell = spawn("/bin/sh", ["-c", `read -r _; ${script}`, "hearth-guard", argument], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
  });
  shell.on("error", (error) => process.emitWarning(`Cannot guard ${argument} against a crash: ${error.message}`));
  shell.unref();
  return () => void shell.kill("SIGKILL");
}
