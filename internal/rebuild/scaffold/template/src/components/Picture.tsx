import type { ComponentProps } from "react";

export type PictureProps = ComponentProps<"img"> & {
  phoneSrc: string;
  /** The width of the window below which phoneSrc is shown. */
  phoneBelow: number;
};

/** An image with another file for phones. */
export function Picture({ phoneSrc, phoneBelow, ...props }: PictureProps) {
  return (
    <picture className="contents">
      <source
        media={`(width < ${phoneBelow}px)`}
        srcSet={phoneSrc}
        className="hidden"
      />
      <img {...props} />
    </picture>
  );
}
