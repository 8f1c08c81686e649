import type { ComponentProps } from "react";
import { Link as RouterLink, useLocation } from "react-router";
import { isSamePage } from "~/lib/isSamePage";

const isPage = (href: string) =>
  /^\/(?!\/)/.test(href) &&
  !/\.(?!html?\b|php\b)[a-z]\w{1,4}([?#]|$)/i.test(href);

/** A link to a page, a file or another site. One to the page that is shown gets `aria-current`. */
export function Link({ href, ...props }: ComponentProps<"a">) {
  const { pathname } = useLocation();
  if (!href || !isPage(href)) {
    return <a href={href} {...props} />;
  }
  const isCurrent = isSamePage(href, pathname);
  return (
    <RouterLink
      to={href}
      aria-current={isCurrent ? "page" : undefined}
      {...props}
    />
  );
}
