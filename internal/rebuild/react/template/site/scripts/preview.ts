import { defineConfig } from "vite";

// Serves dist/ as a plain file server would.
export default defineConfig({ appType: "mpa" });
