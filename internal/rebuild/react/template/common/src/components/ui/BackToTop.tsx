import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { asButton } from "~/lib/asButton";

function scrollToTop() {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  scrollTo({ top: 0, behavior: still ? "instant" : "smooth" });
}

type Props = ComponentProps<"button"> & { asChild?: boolean };

export function BackToTop({ asChild, ...props }: Props) {
  const Element = asChild ? Slot.Root : "button";
  const keys = asChild ? asButton : {};
  return <Element {...keys} onClick={scrollToTop} {...props} />;
}
