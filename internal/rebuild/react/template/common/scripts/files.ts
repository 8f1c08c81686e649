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

/** Netlify and Cloudflare read _redirects. Any other host serves the small pages. */
export async function writeRedirects() {
  const moves = Object.entries(redirects).filter(([from]) => {
    return !from.includes("?") && !existsSync(fileOf(from));
  });
  for (const [from, to] of moves) {
    const refresh = `<meta http-equiv="refresh" content="0; url=${escaped(to)}">`;
    await write(fileOf(from), `<!doctype html>${refresh}`);
  }
  const lines = moves.map((move) => `${move.map(encodeURI).join(" ")} 301\n`);
  if (lines.length > 0) await write("dist/_redirects", lines.join(""));
}
