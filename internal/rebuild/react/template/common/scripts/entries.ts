import { Marked } from "marked";
import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { collections } from "../src/content/collections.ts";
import { site } from "../src/site.ts";

export type Name = keyof typeof collections;

export const root = "src/content";

export const marked = new Marked({
  renderer: {
    // "## Title {#id}" gives a heading its id.
    heading({ tokens, depth }) {
      const html = this.parser.parseInline(tokens);
      const [, text = html, id] = /^(.*) \{#([^\s"}]+)\}$/.exec(html) ?? [];
      return `<h${depth}${id ? ` id="${id}"` : ""}>${text}</h${depth}>\n`;
    },
  },
});

/** The files of a collection's entries, such as "news/spring-sale.md". */
export function filesOf(name: Name) {
  return readdirSync(`${root}/${name}`, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `${name}/${file.replaceAll(sep, "/")}`);
}

/** Fills in {{site.name}} and its like. {{!site.name}} gives that very text. */
function withFacts<Data>(data: Data): Data {
  const facts = new Map(Object.entries(site));
  const fill = (text: string) =>
    text.replace(/\{\{(!*)site\.(\w+)\}\}/g, (all, marks, key) =>
      marks ? all.replace("!", "") : (facts.get(key) ?? all),
    );
  return JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === "string" ? fill(value) : value,
  );
}

/** An entry with a `link` has no page: lists lead there. */
const linkSchema = z.object({ link: z.string().optional() });

/** Reads an entry, and checks its front matter. */
export function readEntry(file: string) {
  const [name, ...steps] = file.split("/");
  const { schema, path } = collections[name as Name];
  const source = readFileSync(`${root}/${file}`, "utf8").trimStart();
  const [, head = "", body = source] =
    /^---\r?\n(.*?)^---\r?\n?(.*)$/ms.exec(source) ?? [];
  const result = schema.and(linkSchema).safeParse(parse(head) ?? {});
  if (!result.success) {
    throw new Error(`${root}/${file}\n${z.prettifyError(result.error)}`);
  }
  const slug = steps.join("/").replace(/\.md$/, "");
  const entry = { path: path.replace("[slug]", slug), ...result.data, body };
  return withFacts({ ...entry, path: entry.link ?? entry.path });
}
