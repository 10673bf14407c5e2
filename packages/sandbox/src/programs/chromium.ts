import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { debian } from "./debian.ts";
import type { Source } from "./source.ts";

/** Debian's own start script, and libpulse's search path, name folders that exist only once they are installed. */
const LAUNCHER = `#!/bin/sh
root="\${0%/*}/../root"
for folder in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-* "$root"/usr/lib/*-linux-*/pulseaudio; do
  if [ -d "$folder" ]; then export LD_LIBRARY_PATH="$folder\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"; fi
done
exec "$root/usr/lib/chromium/chromium" "$@"
`;

export function debianChromium(): Source {
  const source = debian("chromium");
  return {
    ...source,
    remedy: `${source.remedy}, or set HEARTH_CHROMIUM to the path of a Chromium or Chrome`,
    async fill(context) {
      await source.fill(context);
      const path = join(context.target, "bin", "chromium");
      // It may be a link, which a write would follow.
      await rm(path);
      await writeFile(path, LAUNCHER, { mode: 0o755 });
    },
  };
}
