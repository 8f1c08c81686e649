import { Slot } from "radix-ui";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useState,
} from "react";
import { asButton } from "~/lib/asButton";
import { useSearch } from "~/lib/useSearch";

type State = {
  chosen: string;
  choose?: (value: string) => void;
  param?: string;
};

const FilterContext = createContext<State>({ chosen: "" });

type Props = {
  defaultValue: string;
  /** With "category", /works?category=design opens the page at that choice. */
  param?: string;
  children: ReactNode;
};

/** A row of buttons that chooses which items show. It renders nothing itself. */
export function Filter({ defaultValue, param, children }: Props) {
  const [chosen, choose] = useState(defaultValue);
  const state = { chosen, choose, param };
  return <FilterContext value={state}>{children}</FilterContext>;
}

export function FilterTrigger({
  value,
  asChild,
  ...props
}: ComponentProps<"button"> & { value: string; asChild?: boolean }) {
  const { chosen, choose, param = "" } = use(FilterContext);
  const isAsked = useSearch(param) === value;
  useEffect(() => {
    if (isAsked) choose?.(value);
  }, [choose, isAsked, value]);
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      {...(asChild ? asButton : { type: "button" })}
      aria-pressed={value === chosen}
      data-state={value === chosen ? "active" : "inactive"}
      onClick={(event) => {
        event.preventDefault();
        choose?.(value);
      }}
      {...props}
    />
  );
}

type ItemProps = ComponentProps<"div"> & {
  /** The values for which it shows, with spaces between. */
  tags: string;
  asChild?: boolean;
};

/** Every item stays in the page's HTML. Its styles hide one that is not chosen. */
export function FilterItem({ tags, asChild, ...props }: ItemProps) {
  const shows = tags.split(" ").includes(use(FilterContext).chosen);
  const Element = asChild ? Slot.Root : "div";
  return <Element data-state={shows ? "active" : "inactive"} {...props} />;
}
