import { mergeConfig } from "vite";
import command from "./vite.cli.config.js";

export default mergeConfig(command, {
  build: {
    ssr: "web/api/index.ts",
    rolldownOptions: { output: { entryFileNames: "api.js", chunkFileNames: "api-[name].js" } },
  },
});
