import type { ComponentProps } from "react";
import { Link as RouterLink, useLocation } from "react-router";
import { routePath } from "../lib/routePath";

export type LinkProps = ComponentProps<"a"> & { href: string };

/** A link. One to the page that is shown has aria-current. */
export function Link({ href, ...props }: LinkProps) {
  const { pathname } = useLocation();
  if (!href.startsWith("/")) return <a href={href} {...props} />;
  const isCurrent = routePath(href.replace(/\?.*/, "")) === routePath(pathname);
  return (
    <RouterLink
      to={href}
      aria-current={isCurrent ? "page" : undefined}
      {...props}
    />
  );
}
