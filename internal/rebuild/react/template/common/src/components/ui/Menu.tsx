import { DropdownMenu } from "radix-ui";
import type { ComponentProps } from "react";

export function Menu(props: ComponentProps<typeof DropdownMenu.Root>) {
  return <DropdownMenu.Root modal={false} {...props} />;
}

export const MenuTrigger = DropdownMenu.Trigger;
export const MenuItem = DropdownMenu.Item;

type ContentProps = ComponentProps<typeof DropdownMenu.Content> & {
  /** Renders at the end of the body, clear of the styles around the trigger. */
  portal?: boolean;
};

export function MenuContent({ portal, ...props }: ContentProps) {
  const content = <DropdownMenu.Content align="start" loop {...props} />;
  return portal ? (
    <DropdownMenu.Portal>{content}</DropdownMenu.Portal>
  ) : (
    content
  );
}
