import { Dialog } from "radix-ui";
import { type ComponentProps, useState } from "react";

/** A link that shows its picture over the page. A press anywhere closes it. */
export function Lightbox(props: ComponentProps<"a">) {
  const [alt, setAlt] = useState<string>();
  return (
    <Dialog.Root
      open={alt !== undefined}
      onOpenChange={() => setAlt(undefined)}
    >
      <a
        aria-haspopup="dialog"
        onClick={(event) => {
          event.preventDefault();
          setAlt(event.currentTarget.querySelector("img")?.alt ?? "");
        }}
        {...props}
      />
      <Dialog.Portal>
        <Dialog.Content aria-describedby={undefined}>
          <Dialog.Title hidden>{alt || "Picture"}</Dialog.Title>
          <Dialog.Close
            aria-label="Close"
            className="fixed inset-0 z-9999 flex size-full cursor-zoom-out items-center justify-center border-0 bg-black/85"
          >
            <img src={props.href} alt={alt} className="max-h-9/10 max-w-9/10" />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
