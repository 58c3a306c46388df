import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licenceNotices } from "./licence-notices.js";

const { collect, append } = licenceNotices();

// What the command and the API share. Every library is inlined, so that they need Node alone. Those for workbooks
// and zip files are in files of their own, which are loaded only when there is one to read.
export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  plugins: [collect, append],
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true },
  build: {
    target: "node20",
    outDir: "dist",
    // The page is built into the same folder.
    emptyOutDir: false,
  },
});
