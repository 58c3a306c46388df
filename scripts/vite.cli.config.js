import { mergeConfig } from "vite";
import { engineBeside, saveBytecode } from "./quick-start.js";
import forNode from "./vite.node.config.js";

export default mergeConfig(forNode, {
  plugins: [engineBeside(), saveBytecode()],
  build: {
    ssr: "web/cli/main.ts",
    ssrEmitAssets: true,
    // Node 20 can save the bytecode of a script, but not of a module.
    rolldownOptions: {
      checks: { pluginTimings: false },
      output: {
        format: "cjs",
        entryFileNames: "cli.cjs",
        chunkFileNames: "cli-[name].cjs",
        comments: false,
        dynamicImportInCjs: false,
      },
    },
  },
});
