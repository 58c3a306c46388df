// Installs what is missing, builds the page and serves it. Node is all that it needs.
import { installPackages, npm, run } from "./run.js";

installPackages();
npm("run", "--silent", "build");
run(process.execPath, ["web/cli/exitcast.js", "open", ...process.argv.slice(2)]);
