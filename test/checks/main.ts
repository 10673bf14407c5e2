import { checkImports } from "./workspace.ts";

const violations = checkImports(process.cwd());
for (const line of violations) process.stderr.write(`${line}\n`);
if (violations.length > 0) process.exitCode = 1;
else process.stdout.write("All imports follow the rules.\n");
