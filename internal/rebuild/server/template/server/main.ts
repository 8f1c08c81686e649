import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { readFile } from "node:fs/promises";
import { recordRoutes, redirects } from "../src/site.ts";
import { app as api } from "./app.ts";

const app = new Hono().route("/", api);

app.get("*", async (c, next) => {
  const moved = redirects[c.req.path];
  return moved ? c.redirect(encodeURI(moved), 301) : next();
});
app.use(serveStatic({ root: "dist" }));

// A record's page is drawn in the browser.
for (const route of recordRoutes) {
  app.get(route, serveStatic({ path: "dist/app.html" }));
}

app.notFound(async (c) =>
  c.req.header("Accept")?.includes("text/html")
    ? c.html(await readFile("dist/404.html", "utf8"), 404)
    : c.json({ error: "There is nothing here." }, 404),
);

const port = Number(process.env.PORT ?? 3000);
const hostname = process.env.HOST ?? "127.0.0.1";

serve({ fetch: app.fetch, port, hostname }, (address) => {
  console.log(`Listening on http://${hostname}:${address.port}`);
});
