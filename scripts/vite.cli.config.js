import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licenceNotices } from "./licence-notices.js";

const { collect, append } = licenceNotices();

// One file with the engine and every library inlined, so that the command needs Node alone.
export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  plugins: [collect, append],
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true },
  build: {
    ssr: "web/cli/main.ts",
    target: "node20",
    outDir: "dist",
    // The page is built into the same folder.
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: "cli.js", codeSplitting: false } },
  },
});
