import {
  createContext,
  type ElementType,
  type HTMLAttributes,
  type KeyboardEvent,
  type SyntheticEvent,
  use,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useLocation } from "react-router";
import { focusables, moveFocus } from "../lib/focus";
import { useDismiss } from "../lib/useDismiss";
import { type Switch, useToggles } from "../lib/useToggles";
import { type ToggleName, toggles } from "./toggles";

// Each part has data-open while it is open, for the classes data-open: and
// group-data-open: to follow.

type PartProps = HTMLAttributes<HTMLElement> & { tag?: ElementType };

const Nearest = createContext<Switch | null>(null);

/** Makes any element work as a button, also by keyboard. */
function asButton(tag: ElementType, press: (event: SyntheticEvent) => void) {
  if (tag === "button") return { type: "button", onClick: press };
  return {
    role: "button",
    tabIndex: 0,
    onClick: press,
    onKeyDown(event: KeyboardEvent) {
      const isPress = event.key === "Enter" || event.key === " ";
      if (!isPress || event.target !== event.currentTarget) return;
      event.preventDefault();
      press(event);
    },
  };
}

export type ToggleProps = PartProps & {
  kind: "menu" | "accordion";
  /** Be its own button. */
  pressable?: boolean;
  /** "when-current" opens it if it links to the page that is shown. */
  startsOpen?: "always" | "when-current";
};

/** Holds a ToggleButton and what that opens. */
export function Toggle({
  tag: Tag = "div",
  kind,
  pressable,
  startsOpen,
  ...props
}: ToggleProps) {
  const ref = useRef<HTMLElement>(null);
  const [open, setOpen] = useState(startsOpen === "always");
  const { pathname } = useLocation();
  useLayoutEffect(() => {
    const current = ref.current?.querySelector("[aria-current=page]");
    setOpen(startsOpen === "when-current" ? !!current : !!startsOpen);
  }, [pathname, startsOpen]);

  function close() {
    const root = ref.current;
    if (root?.contains(document.activeElement)) {
      (pressable ? root : focusables(root)[0])?.focus();
    }
    setOpen(false);
  }
  const isMenu = kind === "menu";
  useDismiss(open && isMenu, close, (target) => !ref.current?.contains(target));

  function onArrow(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    moveFocus(event, event.key === "ArrowDown" ? 1 : -1);
    setOpen(true);
  }
  function press({ target }: SyntheticEvent) {
    if (!(target instanceof HTMLInputElement)) setOpen(!open);
  }
  return (
    <Nearest value={{ open, setOpen }}>
      <Tag
        ref={ref}
        data-open={open || undefined}
        onKeyDownCapture={isMenu ? onArrow : undefined}
        {...(pressable && { ...asButton(Tag, press), "aria-expanded": open })}
        {...props}
      />
    </Nearest>
  );
}

export type ToggleButtonProps = PartProps & {
  /** Without opens or closes, it works the Toggle around it. */
  opens?: ToggleName;
  closes?: ToggleName;
};

export function ToggleButton({
  tag: Tag = "button",
  opens,
  closes,
  ...props
}: ToggleButtonProps) {
  const [nearest, named] = [use(Nearest), useToggles()];
  const name = opens ?? closes;
  const { open = false, setOpen } = (name ? named(name) : nearest) ?? {};
  const isTab = name !== undefined && toggles[name].kind === "tab";
  const state = isTab
    ? { role: "tab", "aria-selected": open }
    : { "aria-expanded": open };
  return (
    <Tag
      {...asButton(Tag, () => setOpen?.(isTab || (!closes && !open)))}
      {...(!closes && { ...state, "data-open": open || undefined })}
      {...props}
    />
  );
}

export type TogglePanelProps = PartProps & { of: ToggleName };

/** A part that a ToggleButton elsewhere on the page opens. */
export function TogglePanel({
  tag: Tag = "div",
  of,
  ...props
}: TogglePanelProps) {
  const ref = useRef<HTMLElement>(null);
  const { open, setOpen } = useToggles()(of);
  const { kind } = toggles[of];
  const isModal = kind === "dialog" && props.children !== undefined;
  useDismiss(
    open && ["dialog", "navigation", "menu"].includes(kind),
    () => setOpen(false),
    (target) =>
      kind === "menu"
        ? !target.closest("[data-open]")
        : kind === "dialog" && target === ref.current,
  );
  useEffect(() => {
    if (!open || !isModal || !ref.current) return;
    const opener = document.activeElement;
    (focusables(ref.current)[0] ?? ref.current).focus();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, [open, isModal]);

  const modal = {
    role: "dialog",
    "aria-modal": true,
    tabIndex: -1,
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Tab") moveFocus(event, event.shiftKey ? -1 : 1);
    },
  };
  return (
    <Tag
      ref={ref}
      data-open={open || undefined}
      {...(isModal && modal)}
      {...props}
    />
  );
}
