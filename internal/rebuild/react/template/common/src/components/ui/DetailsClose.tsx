import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { asButton } from "~/lib/asButton";

type Props = ComponentProps<"button"> & { asChild?: boolean };

/** Closes the `<details>` that it stands in. */
export function DetailsClose({ asChild, ...props }: Props) {
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      {...(asChild ? asButton : { type: "button" })}
      onClick={({ currentTarget }) => {
        const details = currentTarget.closest("details");
        details?.removeAttribute("open");
        details?.querySelector("summary")?.focus();
      }}
      {...props}
    />
  );
}
