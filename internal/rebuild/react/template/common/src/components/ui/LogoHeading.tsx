import type { ComponentProps } from "react";
import { isSamePage } from "~/lib/isSamePage";
import { usePath } from "~/lib/router";
import { site } from "~/site";

type Props = ComponentProps<"p"> & { as: "p" | "div"; homeClassName?: string };

/** The site's name, which is the main heading only on the home page. */
export function LogoHeading({ as: Element, homeClassName, ...props }: Props) {
  if (isSamePage(usePath(), site.home)) {
    return <h1 {...props} className={homeClassName ?? props.className} />;
  }
  return <Element {...props} />;
}
