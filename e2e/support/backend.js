import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A stand-in for the publishing service, on loopback. Set `status` to make it fail, and `delay` to a promise to wait for. */
export async function startBackend() {
  const backend = { requests: [], status: 200 };
  const server = createServer(async (request, response) => {
    backend.requests.push(await json(request));
    await backend.delay;
    response.statusCode = backend.status;
    response.end(
      JSON.stringify({ site_id: "abc123", update_key: "the-key", url: "https://abc123.example/", status: "active" }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(backend, { host: `127.0.0.1:${server.address().port}`, close: () => server.close() });
}
