import NextLink from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentProps } from "react";
import { isSamePage, isUnder } from "~/lib/isSamePage";

const isInside = (href: string) => /^\/(?!\/)/.test(href);
const namesFile = (href: string) => /\.[a-z]\w{1,4}([?#]|$)/i.test(href);

type Props = ComponentProps<"a"> & {
  /** Is current on the pages under its address too. */
  section?: boolean;
};

/** A link to a page, a file or another site. One to the page that is shown gets `aria-current`. */
export function Link({ href = "", section, ...props }: Props) {
  const pathname = usePathname();
  const isCurrent =
    isInside(href) &&
    (isSamePage(href, pathname) || (section && isUnder(pathname, href)));
  const current = isCurrent ? "page" : undefined;
  if (!isInside(href) || namesFile(href) || href.includes("?")) {
    return <a href={href || undefined} aria-current={current} {...props} />;
  }
  return (
    <NextLink href={href} prefetch={false} aria-current={current} {...props} />
  );
}
