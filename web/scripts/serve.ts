// Serves dist/ on the loopback interface, on any free port if the default one is in use.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const server = createServer(sirv("dist", { dev: true }));
const bindPort = (port: number) => once(server.listen(port, "127.0.0.1"), "listening");
await bindPort(Number(process.env.PORT ?? 8080)).catch(() => bindPort(0));
const { port } = server.address() as AddressInfo;
console.log(`\nweightlab is running at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);
