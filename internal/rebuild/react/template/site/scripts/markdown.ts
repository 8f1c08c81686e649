import { route } from "@react-router/dev/routes";
import { Marked } from "marked";
import { readdirSync, readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Plugin } from "vite";
import { parse } from "yaml";
import { z } from "zod";
import { collections } from "../src/content/collections.ts";

const root = "src/content";

const marked = new Marked({
  renderer: {
    // "## Title {#id}" gives a heading its id.
    heading({ tokens, depth }) {
      const html = this.parser.parseInline(tokens);
      const [, text = html, id] = /^(.*) \{#([^\s"}]+)\}$/.exec(html) ?? [];
      return `<h${depth}${id ? ` id="${id}"` : ""}>${text}</h${depth}>\n`;
    },
  },
});

/** Reads an entry such as "news/spring-sale.md", and checks its front matter. */
function readEntry(file: string) {
  const [name, ...steps] = file.split("/");
  const { schema, path } = collections[name as keyof typeof collections];
  const source = readFileSync(`${root}/${file}`, "utf8").trimStart();
  const [, head = "", body = source] =
    /^---\r?\n(.*?)^---\r?\n?(.*)$/ms.exec(source) ?? [];
  const result = schema.safeParse(parse(head) ?? {});
  if (!result.success) {
    throw new Error(`${root}/${file}\n${z.prettifyError(result.error)}`);
  }
  const slug = steps.join("/").replace(/\.md$/, "");
  return { path: path.replace("[slug]", slug), ...result.data, body };
}

/** One route for each entry of a collection. Its id names its file. */
export function entryRoutes(name: keyof typeof collections, page: string) {
  return readdirSync(`${root}/${name}`, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `${name}/${file.replaceAll(sep, "/")}`)
    .map((id) => route(readEntry(id).path, page, { id }));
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
