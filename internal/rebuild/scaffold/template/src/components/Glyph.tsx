import { cn } from "../lib/cn";
import { glyphClasses, glyphs } from "./glyphs";

export type GlyphName = keyof typeof glyphs;

export type GlyphProps = { name: GlyphName; className?: string };

/** An icon from an icon font. */
export function Glyph({ name, className }: GlyphProps) {
  return (
    <span
      aria-hidden
      data-glyph={glyphs[name]}
      className={cn(glyphClasses, className)}
    />
  );
}
