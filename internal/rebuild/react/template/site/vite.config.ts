import { reactRouter } from "@react-router/dev/vite";
import tailwindcss from "@tailwindcss/vite";
import { defineConfig } from "vite";
import { markdown } from "./scripts/markdown.ts";

export default defineConfig({
  plugins: [tailwindcss(), markdown(), reactRouter()],
  resolve: { tsconfigPaths: true },
});
