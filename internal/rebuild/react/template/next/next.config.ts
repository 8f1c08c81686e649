import type { NextConfig } from "next";

export default {
  // Each page is written as HTML when the site is built.
  output: "export",
  trailingSlash: true,
  // The site's addresses stay as they are, with or without a last slash.
  skipTrailingSlashRedirect: true,
} satisfies NextConfig;
