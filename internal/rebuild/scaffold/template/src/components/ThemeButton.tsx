import type { ComponentProps } from "react";

/** Switches between the light and the dark theme of theme.css. */
export function ThemeButton(props: ComponentProps<"button">) {
  return (
    <button
      type="button"
      onClick={() => document.documentElement.classList.toggle("dark")}
      {...props}
    />
  );
}
