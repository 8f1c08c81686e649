import { cn } from "../lib/cn";
import { icons } from "./icons";

export type IconName = keyof typeof icons;

export type IconProps = {
  name: IconName;
  /** Stand in the line of text, as large as its letters. */
  inline?: boolean;
  className?: string;
};

/** An icon from Lucide. Add more in icons.ts. */
export function Icon({ name, inline, className }: IconProps) {
  const Drawing = icons[name];
  return (
    <Drawing
      aria-hidden
      size={inline ? "1em" : undefined}
      className={cn(inline && "inline align-[-0.125em]", className)}
    />
  );
}
