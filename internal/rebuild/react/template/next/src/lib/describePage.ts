import type { Metadata } from "next";
import { site } from "~/site";

type Page = {
  path: string;
  title?: string;
  description?: string;
  /** The picture, title and description that a shared link shows. */
  image?: string;
  shareTitle?: string;
  shareDescription?: string;
};

export function describePage(page: Page): Metadata {
  const { title = site.name, description, image } = page;
  const url = site.origin ? site.origin + page.path : undefined;
  return {
    title,
    description,
    metadataBase: new URL(site.origin || "http://localhost"),
    alternates: { canonical: url },
    openGraph: {
      url,
      title: page.shareTitle ?? title,
      description: page.shareDescription ?? description,
      images: image,
    },
  };
}
