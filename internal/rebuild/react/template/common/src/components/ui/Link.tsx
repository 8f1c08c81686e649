import type { ComponentProps } from "react";
import { Link as RouterLink, useLocation } from "react-router";
import { isSamePage, isUnder } from "~/lib/isSamePage";

const isPage = (href: string) =>
  /^\/(?!\/)/.test(href) &&
  !/\.(?!html?\b|php\b)[a-z]\w{1,4}([?#]|$)/i.test(href);

type Props = ComponentProps<"a"> & {
  /** Is current on the pages under its address too. */
  section?: boolean;
};

/** A link to a page, a file or another site. One to the page that is shown gets `aria-current`. */
export function Link({ href, section, ...props }: Props) {
  const { pathname } = useLocation();
  if (!href || !isPage(href)) {
    return <a href={href} {...props} />;
  }
  const isCurrent =
    isSamePage(href, pathname) || (section && isUnder(pathname, href));
  return (
    <RouterLink
      to={href}
      aria-current={isCurrent ? "page" : undefined}
      {...props}
    />
  );
}
