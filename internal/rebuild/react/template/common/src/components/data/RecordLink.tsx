import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { useNavigate } from "~/lib/router";

type Props = ComponentProps<"div"> & { href: string; asChild?: boolean };

/** Opens a record from an element that cannot be a link, such as a table's row. */
export function RecordLink({ href, asChild, ...props }: Props) {
  const navigate = useNavigate();
  const Element = asChild ? Slot.Root : "div";
  return (
    <Element
      tabIndex={0}
      onClick={(event) => {
        const control = (event.target as Element).closest("a, input, label");
        if (!control) navigate(href);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter") (event.target as HTMLElement).click();
      }}
      {...props}
    />
  );
}
