import { usePathname } from "next/navigation";
import type { ComponentProps } from "react";
import { isSamePage } from "~/lib/isSamePage";
import { pageAttributes } from "~/pageAttributes";

/** The present page's own attributes. A key that ends in * stands for all the paths that begin so. */
function useOwn() {
  const path = decodeURI(usePathname());
  const keys = Object.keys(pageAttributes);
  const key =
    keys.find((key) => isSamePage(key, path)) ??
    keys.find((key) => key.endsWith("*") && path.startsWith(key.slice(0, -1)));
  return pageAttributes[key ?? ""] ?? {};
}

export function Document(props: ComponentProps<"html">) {
  return <html {...props} {...useOwn().html} />;
}

export function DocumentBody(props: ComponentProps<"body">) {
  return <body {...props} {...useOwn().body} />;
}
