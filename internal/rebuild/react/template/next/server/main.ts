import next from "next";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ensureOwner } from "./owners.ts";

const port = Number(process.env.PORT ?? 3000);
const hostname = process.env.HOST ?? "127.0.0.1";

await ensureOwner();

const app = next({ dev: process.argv.includes("--dev"), hostname, port });
await app.prepare();

const server = createServer(app.getRequestHandler());
server.listen(port, hostname, () => {
  const address = server.address() as AddressInfo;
  console.log(`Listening on http://${hostname}:${address.port}`);
});
