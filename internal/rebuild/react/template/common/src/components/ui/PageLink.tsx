import type { ComponentProps } from "react";
import { Link } from "~/components/ui/Link";
import { isSamePage } from "~/lib/isSamePage";
import { usePath } from "~/lib/router";

type Props = ComponentProps<"a"> & { href: string; hereClassName?: string };

/** A menu's link, which is only words on the page that it leads to. */
export function PageLink({ hereClassName, ...props }: Props) {
  if (!isSamePage(props.href, usePath())) return <Link {...props} />;
  return (
    <span aria-current="page" className={hereClassName}>
      {props.children}
    </span>
  );
}
