// Part of the root `prepare` script. For `npm install -g GIT_URL`, npm runs `npm install` in a temporary clone with
// --global still set, which links the clone into the prefix. It then unpacks the package through that link and deletes
// the clone, leaving no `hearth`. Putting the folder back makes it unpack in the right place.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix = "", npm_package_name: name = "" } = process.env;
const installed = join(prefix, "lib", "node_modules", name);
const here = realpathSync(".");
const isTemporaryClone = /\/_cacache\/tmp\/git-clone[^/]*$/.test(here);

if (
  isTemporaryClone &&
  existsSync(installed) &&
  lstatSync(installed).isSymbolicLink() &&
  realpathSync(installed) === here
) {
  unlinkSync(installed);
  mkdirSync(installed);
}
