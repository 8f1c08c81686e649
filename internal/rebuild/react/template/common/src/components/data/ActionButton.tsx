import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { Failure } from "~/components/data/Failure";
import { useNavigate } from "~/lib/router";
import { useAction } from "~/lib/useAction";
import { messages } from "~/site";

type Props = ComponentProps<"button"> & {
  action?: () => Promise<unknown>;
  /** The page that follows. */
  next: string;
  /** Asks first. */
  deletes?: boolean;
  asChild?: boolean;
};

/** Calls the API, if it has an action, and then goes to another page. */
export function ActionButton(props: Props) {
  const { action, next, deletes, asChild, ...rest } = props;
  const navigate = useNavigate();
  const { run, error } = useAction();
  const Element = asChild ? Slot.Root : "button";

  async function press() {
    if (deletes && !confirm(messages.reallyDelete)) return;
    await action?.();
    await navigate(next);
  }

  return (
    <>
      <Element
        {...(!asChild && { type: "button" })}
        {...rest}
        onClick={(event) => {
          event.preventDefault();
          run(press);
        }}
      />
      {error && <Failure error={error} />}
    </>
  );
}
