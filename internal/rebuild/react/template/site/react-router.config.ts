import type { Config } from "@react-router/dev/config";
import { pagesOf, publish } from "./scripts/publish.ts";
import routes from "./src/routes.ts";

const pages = pagesOf(routes);

export default {
  appDirectory: "src",
  // Each page is written as HTML when the site is built.
  ssr: false,
  prerender: [...pages.map((page) => page.path), "/404.html"],
  buildEnd: () => publish(pages),
} satisfies Config;
