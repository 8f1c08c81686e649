import type { NextConfig } from "next";
import { redirects } from "./src/site.ts";

const literal = (path: string) => encodeURI(path).replace(/[():*+]/g, "\\$&");

export default {
  // The site's addresses stay as they are, with or without a last slash.
  skipTrailingSlashRedirect: true,
  redirects: async () =>
    Object.entries(redirects)
      .filter(([from]) => !from.includes("?"))
      .map(([from, to]) => ({
        source: literal(from),
        destination: literal(to),
        permanent: true,
      })),
} satisfies NextConfig;
