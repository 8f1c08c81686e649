// call.mjs API_URL: calls the client of projects/harbour, which the mock answers if API_URL is empty.
import { createRequire } from "node:module";

const { createServer } = await import(createRequire(process.cwd() + "/").resolve("vite"));
process.env.VITE_API_URL = process.argv[2];
globalThis.location = { href: "http://localhost/" };
const vite = await createServer({ configFile: false, resolve: { alias: { "~": `${process.cwd()}/projects` } }, cacheDir: ".vite", logLevel: "error", server: { middlewareMode: true, ws: false, watch: null } });
const api = await vite.ssrLoadModule("/projects/harbour/src/api/client.ts");
const ids = async (query) => (await api.listBoats(query)).boats.map((boat) => boat.id).join();

console.log(await ids());
console.log(await ids({ dock_id: 2 }));
const { name } = await api.createBoat({ name: "Punt" });
console.log(await ids(), name);
await api.updateBoat(2, { name: "Skiff" });
console.log((await api.getBoat(2)).name);
await api.deleteBoat(2);
console.log(await ids());
await api.getFile("a/b?.txt");
await api.getCrew({ n: 1 });
await vite.close();
