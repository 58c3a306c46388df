import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { BUILT_PAGE } from "./chromium.js";

export const PAGE_PATH = "/some/sub-path/";

export interface Site {
  origin: string;
  url: string;
  /** The path of every request that has arrived. */
  requests: string[];
  close(): Promise<void>;
}

/** Serves the built page on loopback, from a sub-path, and answers any other path with an empty success. */
export async function servePage(alter = (html: string) => html): Promise<Site> {
  const html = alter(readFileSync(BUILT_PAGE, "utf8"));
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    const type = url === PAGE_PATH ? "text/html" : "text/javascript";
    response.writeHead(200, { "content-type": type, "access-control-allow-origin": "*" });
    response.end(url === PAGE_PATH ? html : "");
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    url: origin + PAGE_PATH,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
