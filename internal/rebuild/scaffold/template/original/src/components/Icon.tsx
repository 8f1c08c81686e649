import { createElement, type ReactElement } from "react";
import { icons } from "./icons";

/** An SVG element as data. */
type Shape = { tag: string; children?: Shape[]; [attribute: string]: unknown };

export type IconName = keyof typeof icons;

export type IconProps = { name: IconName; className?: string };

function draw({ tag, children = [], ...props }: Shape): ReactElement {
  return createElement(tag, props, ...children.map(draw));
}

/** One of the drawings in icons.ts. */
export function Icon({ name, className }: IconProps) {
  return draw({ ...icons[name], className, "aria-hidden": true });
}
