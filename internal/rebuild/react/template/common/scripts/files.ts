import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { redirects } from "../src/site.ts";

/** Where a plain file server looks for a path. */
export const fileOf = (path: string) =>
  join("dist", /\.html?$/.test(path) ? path : `${path}/index.html`);

export async function write(file: string, text: string) {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

export const escaped = (path: string) =>
  encodeURI(path).replaceAll("&", "&amp;").replaceAll("'", "%27");

/** A file server cannot see a query, so a script at /item.php sends /item.php?id=3 on. */
async function writeQueryRedirects() {
  const moves = Object.entries(redirects)
    .filter(([from]) => from.includes("?"))
    .map(([from, to]) => ({ from: new URL(from, "http://localhost"), to }));
  const pathOf = (url: URL) => decodeURI(url.pathname);
  for (const path of new Set(moves.map(({ from }) => pathOf(from)))) {
    if (existsSync(fileOf(path))) continue;
    const targets = moves
      .filter(({ from }) => pathOf(from) === path)
      .map(({ from, to }) => [from.search, encodeURI(to)]);
    const table = JSON.stringify(Object.fromEntries(targets));
    const script = `location.replace(${table}[location.search] ?? "/404.html")`;
    await write(fileOf(path), `<!doctype html><script>${script}</script>`);
  }
}

/** Netlify and Cloudflare read _redirects. Any other host serves the small pages. */
export async function writeRedirects() {
  const moves = Object.entries(redirects).filter(([from]) => {
    return !from.includes("?") && !existsSync(fileOf(from));
  });
  for (const [from, to] of moves) {
    const refresh = `<meta http-equiv="refresh" content="0; url=${escaped(to)}">`;
    await write(fileOf(from), `<!doctype html>${refresh}`);
  }
  await writeQueryRedirects();
  const lines = moves.map((move) => `${move.map(encodeURI).join(" ")} 301\n`);
  if (lines.length > 0) await write("dist/_redirects", lines.join(""));
}
