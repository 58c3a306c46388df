import { createHash } from "node:crypto";

const CHARSET = '<meta charset="utf-8" />';
const INLINE_CODE = /<(script|style)\b[^>]*>([\s\S]*?)<\/\1>/g;

/** A Vite plugin that forbids the finished page to use the network. List it after the one that inlines code. */
export function contentSecurityPolicy() {
  return {
    name: "exitcast:content-security-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const page = bundle["index.html"];
        page.source = withPolicy(page.source);
      },
    },
  };
}

function withPolicy(source) {
  // Browsers hash the text after normalising its line ends.
  const html = source.replace(/\r\n?/g, "\n");
  if (!html.includes(CHARSET)) throw new Error(`index.html needs ${CHARSET}: the policy goes after it.`);
  const policy = [
    "default-src 'none'",
    `script-src ${hashesOf("script", html)} 'wasm-unsafe-eval'`,
    `style-src ${hashesOf("style", html)}`,
    // A worker made from a blob inherits this policy. One loaded from a URL would not.
    "worker-src blob:",
    "img-src data:",
    "connect-src 'none'",
    "form-action 'none'",
    "base-uri 'none'",
  ].join("; ");
  return html.replace(
    CHARSET,
    `${CHARSET}\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  );
}

function hashesOf(tag, html) {
  return [...html.matchAll(INLINE_CODE)]
    .filter(([, found]) => found === tag)
    .map(([, , code]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`)
    .join(" ");
}
