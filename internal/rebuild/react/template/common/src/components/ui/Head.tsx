import type { ReactNode } from "react";
import { usePath } from "~/lib/router";
import { site } from "~/site";

type Props = {
  title?: string;
  description?: string;
  /** The picture, title and description that a shared link shows. */
  image?: string;
  shareTitle?: string;
  shareDescription?: string;
  /** Further meta and link elements. */
  children?: ReactNode;
};

/** Describes a page. React moves these elements into the document's head. */
export function Head({
  title = site.name,
  description,
  image,
  shareTitle = title,
  shareDescription = description,
  children,
}: Props) {
  // The build renders /about.html as /about.html/.
  const path = usePath().replace(/(\.html?)\/$/, "$1");
  const url = site.origin + path;
  return (
    <>
      <title>{title}</title>
      {site.origin && <link rel="canonical" href={url} />}
      {description && <meta name="description" content={description} />}
      {site.origin && <meta property="og:url" content={url} />}
      <meta property="og:title" content={shareTitle} />
      {shareDescription && (
        <meta property="og:description" content={shareDescription} />
      )}
      {image && (
        <meta
          property="og:image"
          content={image.startsWith("/") ? site.origin + image : image}
        />
      )}
      {children}
    </>
  );
}
