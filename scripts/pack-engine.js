import { gzipSync } from "node:zlib";

/**
 * The engine's module with other code in place of its base64 text, or null for any other module.
 * @param {string} code @param {string} id @param {(binary: Buffer) => string} codeFor
 */
export function replaceBinary(code, id, codeFor) {
  if (!id.endsWith("/engine/generated/engine.js")) return null;
  const replaced = code.replace(/base64Decode\("([^"]{1000,})"\)/, (_, text) =>
    codeFor(Buffer.from(text, "base64")),
  );
  if (replaced === code)
    throw new Error("Emscripten no longer embeds the binary in the way that this expects.");
  return replaced;
}

/** A Vite plugin that gzips the engine's binary. Base64 compresses badly, so this takes 150 kB off the page's download. */
export function packEngine() {
  return {
    name: "exitcast:pack-engine",
    transform(code, id) {
      const packed = replaceBinary(
        code,
        id,
        (binary) => `gunzipSync(base64Decode("${gzipSync(binary, { level: 9 }).toString("base64")}"))`,
      );
      return packed && `import { gunzipSync } from "fflate";\n${packed}`;
    },
  };
}
