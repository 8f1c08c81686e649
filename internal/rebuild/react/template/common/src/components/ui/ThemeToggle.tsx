import { Slot } from "radix-ui";
import type { ComponentProps } from "react";

function toggleTheme() {
  const dark = document.documentElement.classList.toggle("dark");
  localStorage.setItem("theme", dark ? "dark" : "light");
}

type Props = ComponentProps<"button"> & { asChild?: boolean };

/** Switches the class `dark` on the html element, and remembers the choice. */
export function ThemeToggle({ asChild, ...props }: Props) {
  const Element = asChild ? Slot.Root : "button";
  return <Element role="button" onClick={toggleTheme} {...props} />;
}
