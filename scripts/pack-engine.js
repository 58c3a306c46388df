import { gzipSync } from "node:zlib";

/**
 * A Vite plugin that gzips the engine's binary. Base64 compresses badly, so this takes 150 kB off the page's
 * download. The command line goes without, since unpacking would add 50 ms to the start of each thread.
 */
export function packEngine() {
  return {
    name: "exitcast:pack-engine",
    transform(code, id) {
      if (!id.endsWith("/engine/generated/engine.js")) return null;
      const packed = code.replace(/base64Decode\("([^"]{1000,})"\)/, (_, binary) => {
        const zipped = gzipSync(Buffer.from(binary, "base64"), { level: 9 });
        return `gunzipSync(base64Decode("${zipped.toString("base64")}"))`;
      });
      if (packed === code)
        throw new Error("Emscripten no longer embeds the binary in the way that this expects.");
      return `import { gunzipSync } from "fflate";\n${packed}`;
    },
  };
}
