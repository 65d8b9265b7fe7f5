import { once } from "node:events";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import sirv from "sirv";

export const labFileUrl = pathToFileURL("dist/weightlab.html").href;

/** Serves `directory` and in-memory pages on a loopback port, so each site is a separate origin. */
export async function startSite(directory = "dist") {
  const pages = new Map();
  const serveFile = sirv(directory, { dev: true });
  const server = createServer((request, response) => {
    const page = pages.get(request.url);
    if (page) response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...page.headers }).end(page.html);
    else serveFile(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    labUrl: `${origin}/weightlab.html`,
    /** Serves an HTML document that contains `body`, and returns its URL. */
    addPage(body, { lang = "en", headers = {} } = {}) {
      const path = `/host-${pages.size}.html`;
      pages.set(path, {
        headers,
        html: `<!doctype html><html lang="${lang}"><title>Course</title><link rel="icon" href="data:,">${body}`,
      });
      return origin + path;
    },
    [Symbol.dispose]() {
      server.close().closeAllConnections();
    },
  };
}
