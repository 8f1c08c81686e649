import type { ElementType } from "react";
import { Link } from "./Link";
import { richKinds } from "./richKinds";

/** An element in prose. richKinds.ts gives each kind its tag and its look. */
export type RichNode = {
  as: keyof typeof richKinds;
  children?: Rich;
  id?: string;
  href?: string;
  src?: string;
  alt?: string;
  title?: string;
  colSpan?: number;
  rowSpan?: number;
  start?: number;
};

/** A text, with or without markup. */
export type Rich = string | (string | RichNode)[];

function RichElement({ as, children, ...props }: RichNode) {
  const { tag, className } = richKinds[as];
  const Tag = (props.href === undefined ? tag : Link) as ElementType;
  return (
    <Tag className={className || undefined} {...props}>
      {children && <RichText value={children} />}
    </Tag>
  );
}

export function RichText({ value }: { value: Rich }) {
  if (typeof value === "string") return value;
  return value.map((part, index) =>
    typeof part === "string" ? part : <RichElement key={index} {...part} />,
  );
}
