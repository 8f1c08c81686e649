// Runs the design exports of a folder through the tools that they are for, and prints what those say as JSON.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "tailwindcss";

const [folder] = process.argv.slice(2);
const installed = (path) => fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url));
const faults = [];

for (const [tool, command, file] of [["tz", "check", "../design-tokens.json"], ["design.md", "lint", "DESIGN.md"]]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [installed(`.bin/${tool}`), command, file], { cwd: folder, encoding: "utf8" });
  if (status !== 0) faults.push(`${file}: ${stdout}${stderr}`);
}

const sheets = { tailwindcss: installed("tailwindcss/index.css"), "./theme.css": join(folder, "theme.css") };
const loadStylesheet = async (id, base) => ({ path: sheets[id], base, content: readFileSync(sheets[id], "utf8") });
const tailwind = await compile('@import "tailwindcss"; @import "./theme.css";', { loadStylesheet });
const css = tailwind.build(["bg-primary", "bg-background", "font-body", "text-body", "md:flex"]);
console.log(JSON.stringify({ faults, css }));
