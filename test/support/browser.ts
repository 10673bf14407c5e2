import { findProgram } from "@hearth/sandbox";
import { type Browser, chromium } from "playwright-core";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** Headless Chromium, from HEARTH_CHROMIUM, PATH or the cache, that reaches only loopback. The caller closes it. */
export async function launchBrowser(): Promise<Browser> {
  const executablePath = process.env.HEARTH_CHROMIUM || (await findProgram("chromium"));
  return chromium.launch({ executablePath, args: FLAGS, timeout: 90_000 }).catch((cause: unknown) => {
    throw new Error(`${executablePath} did not start. Set HEARTH_CHROMIUM to the path of a Chromium or Chrome`, {
      cause,
    });
  });
}
