import { once } from "node:events";
import { createServer } from "node:http";

/** A registry on loopback that has no packages, and notes each request as its method and path. */
export async function emptyRegistry() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${decodeURIComponent(request.url)}`);
    response.writeHead(404, { "content-type": "application/json", connection: "close" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, close: () => void server.close() };
}
