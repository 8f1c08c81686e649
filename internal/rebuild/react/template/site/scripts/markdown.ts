import { route } from "@react-router/dev/routes";
import { relative, sep } from "node:path";
import type { Plugin } from "vite";
import { filesOf, marked, type Name, readEntry, root } from "./entries.ts";

/** One route for each entry that has a page. Its id names its file. */
export function entryRoutes(name: Name, page: string) {
  return filesOf(name).flatMap((id) => {
    const { path, link } = readEntry(id);
    return link ? [] : route(path, page, { id });
  });
}

/** Imports an entry whole or, with ?fields=a,b, only what a list shows of it. */
export function markdown(): Plugin {
  return {
    name: "markdown",
    load(id) {
      const [file, query] = id.split("?");
      if (!file.endsWith(".md")) return;
      this.addWatchFile(file);
      const entry = readEntry(relative(root, file).replaceAll(sep, "/"));
      const fields = new URLSearchParams(query).get("fields")?.split(",");
      const data = fields
        ? Object.fromEntries(
            Object.entries(entry).filter(([key]) => fields.includes(key)),
          )
        : { ...entry, body: marked.parse(entry.body) };
      return `export default ${JSON.stringify(data)}`;
    },
  };
}
