import { Slot } from "radix-ui";
import { type ComponentProps, useSyncExternalStore } from "react";

function onScroll(notify: () => void) {
  addEventListener("scroll", notify, { passive: true });
  return () => removeEventListener("scroll", notify);
}

type Props = ComponentProps<"div"> & { after: number; asChild?: boolean };

/** Gets `data-scrolled` once the page is scrolled further than `after` pixels. */
export function Scrolled({ after, asChild, ...props }: Props) {
  const scrolled = useSyncExternalStore(
    onScroll,
    () => scrollY > after,
    () => false,
  );
  const Element = asChild ? Slot.Root : "div";
  return <Element data-scrolled={scrolled ? "" : undefined} {...props} />;
}
