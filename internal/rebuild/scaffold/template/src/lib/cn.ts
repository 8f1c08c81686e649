/** Joins class names, and leaves out the empty ones. */
export function cn(...names: (string | false | undefined)[]) {
  return names.filter(Boolean).join(" ");
}
