import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { contentSecurityPolicy } from "./content-security-policy.js";

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  root: fromRoot("web/ui"),
  publicDir: false,
  plugins: [viteSingleFile(), contentSecurityPolicy()],
  // A page opened from disk cannot start a module worker.
  worker: { format: "iife" },
  build: {
    outDir: fromRoot("dist"),
    // The command line is built into the same folder.
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
  },
});
