import { Dialog as Primitive, VisuallyHidden } from "radix-ui";
import type { ComponentProps } from "react";

export const Dialog = Primitive.Root;
export const DialogTrigger = Primitive.Trigger;
export const DialogClose = Primitive.Close;

export function DialogOverlay(props: ComponentProps<typeof Primitive.Overlay>) {
  return (
    <Primitive.Portal>
      <Primitive.Overlay {...props} />
    </Primitive.Portal>
  );
}

type ContentProps = ComponentProps<typeof Primitive.Content> & {
  /** What a screen reader calls the dialog. */
  title: string;
};

export function DialogContent({ title, children, ...props }: ContentProps) {
  return (
    <Primitive.Portal>
      <Primitive.Content aria-describedby={undefined} {...props}>
        {children}
        <VisuallyHidden.Root asChild>
          <Primitive.Title>{title}</Primitive.Title>
        </VisuallyHidden.Root>
      </Primitive.Content>
    </Primitive.Portal>
  );
}
