import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import type { Server } from "node:http";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../base/problem.ts";

export const LOOPBACK = "127.0.0.1";

/** Serves the one page, and nothing else, to this computer alone. Port 0 takes any free port. */
export async function servePage(page: Uint8Array, port: number): Promise<Server> {
  // Only here, so that no other command waits for it to load.
  const { createServer } = await import("node:http");
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { allow: "GET, HEAD" }).end();
    } else if (path === "/" || path === "/index.html") {
      response
        .writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-cache" })
        .end(page);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, LOOPBACK), "listening");
  return server;
}

export function readPage(): Uint8Array {
  // This code runs from the bundle, which is built beside the page.
  const path = join(dirname(fileURLToPath(import.meta.url)), "index.html");
  if (existsSync(path)) return readFileSync(path);
  throw new InputError({ file: path, message: "The page has not been built.", fix: 'Run "npm run build".' });
}
