import { Slot } from "radix-ui";
import {
  type ComponentProps,
  createContext,
  type PointerEvent,
  type ReactNode,
  use,
  useEffect,
  useId,
  useState,
} from "react";
import { asButton } from "~/lib/asButton";
import { isSamePage } from "~/lib/isSamePage";
import { usePath } from "~/lib/router";
import { focusables, useDismiss } from "~/lib/useDismiss";

type State = { id: string; open: boolean; setOpen: (open: boolean) => void };

/** The nearest disclosure is under "", and each named one under its name. */
const Disclosures = createContext<Record<string, State>>({});

type Props = {
  /** Lets a part that stands inside another disclosure say `of={name}`. */
  name?: string;
  /** Of the disclosures with one group, only one is open at a time. */
  group?: string;
  defaultOpen?: boolean;
  /** The paths of the pages on which it starts open, with spaces between. */
  openAt?: string;
  /** Closes on Escape, on a press outside, and when a link is followed. */
  dismissible?: boolean;
  /** Does so only in a window that is narrower than this. */
  dismissibleBelow?: number;
  children: ReactNode;
};

/**
 * A drawer, a dropdown or an accordion. It renders nothing itself: each part
 * gets `data-state="open"` or `"closed"`, and the styles decide what shows.
 * So one menu can be a bar on a desktop and a drawer on a phone.
 */
export function Disclosure({
  name = "",
  group,
  defaultOpen = false,
  openAt,
  dismissible = false,
  dismissibleBelow = dismissible ? Infinity : 0,
  children,
}: Props) {
  const id = useId();
  const pathname = usePath();
  const [chosen, choose] = useState<boolean>();
  const isHere = openAt?.split(" ").some((path) => isSamePage(path, pathname));
  const open = chosen ?? (isHere || defaultOpen);
  useDismiss(id, open ? dismissibleBelow : 0, choose);
  useEffect(() => {
    if (!group) return;
    const close = () => choose(false);
    addEventListener(`close-${group}`, close);
    return () => removeEventListener(`close-${group}`, close);
  }, [group]);

  function setOpen(opens: boolean) {
    if (opens && group) dispatchEvent(new Event(`close-${group}`));
    choose(opens);
  }

  const state = { id, open, setOpen };
  return (
    <Disclosures value={{ ...use(Disclosures), "": state, [name]: state }}>
      {children}
    </Disclosures>
  );
}

type PartProps = {
  of?: string;
  asChild?: boolean;
  /** Opens while the mouse is over this part, or the focus is in it. */
  hover?: boolean;
};

function usePart(of = "", hover = false) {
  const { id, open, setOpen } = use(Disclosures)[of];
  const follow = (over: boolean) => (event: PointerEvent) => {
    if (event.pointerType === "mouse") setOpen(over);
  };
  const part = {
    "data-disclosure": id,
    "data-state": open ? "open" : "closed",
    ...(hover && {
      onPointerEnter: follow(true),
      onPointerLeave: follow(false),
      onFocus: () => setOpen(true),
    }),
  };
  return { id, open, setOpen, part };
}

export function DisclosureTrigger({
  of,
  asChild,
  hover,
  ...props
}: PartProps & ComponentProps<"button">) {
  const { id, open, setOpen, part } = usePart(of, hover);
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      {...part}
      {...(asChild ? asButton : { type: "button" })}
      aria-expanded={open}
      onClick={(event) => {
        const target = event.target as Element;
        const link = target.closest("a[href]:not([href='#'])");
        if (link && link !== event.currentTarget) return;
        event.preventDefault();
        setOpen(!open);
        if (!open && event.detail === 0) {
          // It was opened by keyboard, so the focus goes in.
          setTimeout(() => focusables(id)[0]?.focus(), 100);
        }
      }}
      {...props}
    />
  );
}

/** An element that looks different while the disclosure is open. */
export function DisclosurePart({
  of,
  asChild,
  hover,
  ...props
}: PartProps & ComponentProps<"div">) {
  const Element = asChild ? Slot.Root : "div";
  return <Element {...usePart(of, hover).part} {...props} />;
}

/** A close button or a backdrop. */
export function DisclosureClose({
  of,
  asChild,
  ...props
}: PartProps & ComponentProps<"button">) {
  const { setOpen, part } = usePart(of);
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      {...part}
      {...(!asChild && { type: "button" })}
      onClick={(event) => {
        event.preventDefault();
        setOpen(false);
      }}
      {...props}
    />
  );
}
