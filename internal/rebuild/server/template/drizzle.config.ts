import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "sqlite",
  schema: ["server/schema.ts", "server/authSchema.ts"],
  out: "server/migrations",
  dbCredentials: { url: process.env.DATABASE_FILE ?? "data/app.db" },
});
