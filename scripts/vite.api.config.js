import { readFileSync } from "node:fs";
import { mergeConfig } from "vite";
import command from "./vite.cli.config.js";

// The API's declarations import the engine's, and tsc does not copy a file that is already a declaration.
const engineDeclarations = {
  name: "exitcast:engine-declarations",
  generateBundle() {
    const source = readFileSync(new URL("../web/engine/generated/engine.d.ts", import.meta.url));
    this.emitFile({ type: "asset", fileName: "types/engine/generated/engine.d.ts", source });
  },
};

export default mergeConfig(command, {
  plugins: [engineDeclarations],
  build: {
    ssrEmitAssets: true,
    ssr: "web/api/index.ts",
    rolldownOptions: { output: { entryFileNames: "api.js" } },
  },
});
