import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { asButton } from "~/lib/asButton";

function toggleTheme() {
  const dark = document.documentElement.classList.toggle("dark");
  localStorage.setItem("theme", dark ? "dark" : "light");
}

type Props = ComponentProps<"button"> & { asChild?: boolean };

/** Switches the class `dark` on the html element, and remembers the choice. */
export function ThemeToggle({ asChild, ...props }: Props) {
  const Element = asChild ? Slot.Root : "button";
  const keys = asChild ? asButton : {};
  return <Element {...keys} onClick={toggleTheme} {...props} />;
}
