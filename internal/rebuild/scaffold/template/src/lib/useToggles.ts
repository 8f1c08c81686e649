import { createContext, use, useState } from "react";
import { useLocation } from "react-router";
import { toggles, type ToggleName } from "../components/toggles";

/** Something that is open or closed. */
export type Switch = { open: boolean; setOpen: (open: boolean) => void };

type Switches = (name: ToggleName) => Switch;

export const TogglesContext = createContext<Switches | null>(null);

/** Keeps which named toggles are open. A new page starts afresh. */
export function useToggleState(): Switches {
  const { pathname } = useLocation();
  const [state, setState] = useState({ pathname, chosen: new Map() });
  const chosen: Map<string, ToggleName | null> =
    state.pathname === pathname ? state.chosen : new Map();
  return (name) => {
    const { set = name, startsOpen = false } = toggles[name];
    return {
      open: chosen.has(set) ? chosen.get(set) === name : startsOpen,
      setOpen: (open) =>
        setState({
          pathname,
          chosen: new Map(chosen).set(set, open ? name : null),
        }),
    };
  };
}

/** Opens and closes a dialog, a tab or a drawer by its name in toggles.ts. */
export function useToggles() {
  const switches = use(TogglesContext);
  if (!switches) throw new Error("useToggles needs a <Document> around it");
  return switches;
}
