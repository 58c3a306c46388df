import { mergeConfig } from "vite";
import forNode from "./vite.node.config.js";

export default mergeConfig(forNode, {
  build: {
    ssr: "web/api/index.ts",
    rolldownOptions: { output: { entryFileNames: "api.js", chunkFileNames: "api-[name].js" } },
  },
});
