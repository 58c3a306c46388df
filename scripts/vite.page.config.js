import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { contentSecurityPolicy } from "./content-security-policy.js";
import { licenceNotices } from "./licence-notices.js";
import { packEngine } from "./pack-engine.js";

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { collect, append } = licenceNotices();

export default defineConfig({
  root: fromRoot("web/ui"),
  publicDir: false,
  plugins: [collect, viteSingleFile(), append, contentSecurityPolicy()],
  // A page opened from disk cannot start a module worker.
  worker: { format: "iife", plugins: () => [packEngine(), collect] },
  build: {
    // The oldest that pass the check in index.html.
    target: ["chrome110", "edge110", "firefox121", "safari16.4"],
    outDir: fromRoot("dist"),
    // The command line is built into the same folder.
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
  },
});
