import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import type { Plugin } from "vite";

/** Serves the API beside the pages under `npm run dev`, and reloads it on a change. */
export function api(): Plugin {
  return {
    name: "api",
    apply: "serve",
    configureServer(server) {
      server.middlewares.use(async (request, response, next) => {
        try {
          const app: Hono = (await server.ssrLoadModule("/server/app.ts")).app;
          const [path] = request.url!.split("?");
          const [matches] = app.router.match(request.method!, path);
          if (!matches.some(([[, route]]) => route.path !== "/*")) {
            return next();
          }
          await getRequestListener(app.fetch)(request, response);
        } catch (error) {
          next(error);
        }
      });
    },
  };
}
