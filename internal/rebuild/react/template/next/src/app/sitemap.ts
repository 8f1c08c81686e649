import type { MetadataRoute } from "next";
import { globSync } from "node:fs";
import { pages } from "~/app/pages";
import { site } from "~/site";

export const dynamic = "force-static";

/** The path of a file such as (site)/about/page.tsx. */
function pathOf(file: string) {
  const steps = file.split(/[\\/]/).filter((step) => !step.startsWith("("));
  const path = `/${steps.slice(0, -1).join("/")}`;
  return /(\.\w+|\/)$/.test(path) ? path : path + site.lastSlash;
}

export default function sitemap(): MetadataRoute.Sitemap {
  const files = globSync("**/page.tsx", { cwd: "src/app" });
  const own = files.map(pathOf).filter((path) => !/\[|^\/manage/.test(path));
  const listed = pages.filter((page) => !page.metadata.robots);
  return [...own, ...listed.map((page) => page.path)].map((path) => ({
    url: site.origin + encodeURI(path).replaceAll("&", "%26"),
  }));
}
