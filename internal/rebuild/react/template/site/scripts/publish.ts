import type { RouteConfigEntry } from "@react-router/dev/routes";
import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { site } from "../src/site.ts";
import { escaped, fileOf, write, writeRedirects } from "./files.ts";
import { shrinkPictures } from "./pictures.ts";

type Page = { path: string; listed: boolean };

export function pagesOf(routes: RouteConfigEntry[]): Page[] {
  return routes.flatMap(({ path, index, file, children }) => {
    if (children) return pagesOf(children);
    if (path === "*") return [];
    const listed = !file.endsWith("StubPage.tsx");
    return { path: index || !path ? "/" : path, listed };
  });
}

/** React Router writes each page as ENCODED_PATH/index.html, even /about.html. */
async function place(paths: string[]) {
  const built = (path: string) => join("dist", encodeURI(path), "index.html");
  const pages = new Map<string, string>();
  for (const path of paths) {
    const file = existsSync(built(path)) ? built(path) : built("/");
    pages.set(path, await readFile(file, "utf8"));
  }
  for (const path of paths.filter((path) => built(path) !== fileOf(path))) {
    await rm(dirname(built(path)), { recursive: true, force: true });
  }
  for (const [path, html] of pages) await write(fileOf(path), html);
}

async function writeSitemap(pages: Page[]) {
  const urls = pages
    .filter((page) => page.listed)
    .map(({ path }) => `<url><loc>${site.origin}${escaped(path)}</loc></url>`);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...urls,
    "</urlset>",
  ];
  await write("dist/sitemap.xml", lines.join("\n"));
}

/** Turns React Router's build into dist/, which any file server can serve. */
export async function publish(pages: Page[]) {
  await rm("dist", { recursive: true, force: true });
  await rename("build/client", "dist");
  await rm("build", { recursive: true });
  await rm("dist/__spa-fallback.html", { force: true });
  await place([...pages.map((page) => page.path), "/404.html"]);
  await writeSitemap(pages);
  await writeRedirects();
  await shrinkPictures("dist");
}
