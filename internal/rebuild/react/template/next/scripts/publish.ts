// Turns Next.js's export into dist/, which any file server can serve.
import { globSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { writeRedirects } from "./files.ts";

await rm("dist", { recursive: true, force: true });
await rename("out", "dist");

// Next.js writes /about.html as a folder.
for (const file of globSync("dist/**/*.{htm,html}/index.html")) {
  const html = await readFile(file);
  await rm(dirname(file), { recursive: true });
  await writeFile(dirname(file), html);
}

await writeRedirects();
