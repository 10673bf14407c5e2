import { join } from "node:path";
import { runTool } from "./run-tool.ts";
import type { Source } from "./source.ts";

/** A conda-forge package whose programs still work when their folder is moved, as Go programs do. */
export function condaForge(name: string, version: string): Source {
  const spec = `${name}=${version}`;
  return {
    key: `conda-${name}-${version}`,
    description: `conda-forge's ${name} ${version}`,
    remedy: `install micromamba, or run: conda install -c conda-forge ${spec}`,
    async fill(context) {
      const root = join(context.scratch, "mamba");
      const channel = ["--override-channels", "--channel", "conda-forge"];
      await runTool(
        "micromamba",
        ["create", "--yes", "--quiet", "--root-prefix", root, "--prefix", context.target, ...channel, spec],
        context,
        {
          // A package cache of its own: two fills at once would otherwise contend for one lock.
          CONDA_PKGS_DIRS: join(root, "pkgs"),
        },
      );
    },
  };
}
