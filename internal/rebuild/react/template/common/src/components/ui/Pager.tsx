import { Slot } from "radix-ui";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useRef,
  useState,
} from "react";
import { asButton } from "~/lib/asButton";

function usePager(firstSize: number) {
  const [size, setSize] = useState(firstSize);
  const [page, setPage] = useState(1);
  const [query, setQuery] = useState("");
  const [total, setTotal] = useState(size);
  return { size, setSize, page, setPage, query, setQuery, total, setTotal };
}

const PagerContext = createContext({} as ReturnType<typeof usePager>);

type Props = { size: number; children: ReactNode };

/** Shows a table's rows a page at a time. Without scripts, all of them show. */
export function Pager({ size, children }: Props) {
  return <PagerContext value={usePager(size)}>{children}</PagerContext>;
}

export function PagerRows(props: ComponentProps<"tbody">) {
  const { size, page, query, setTotal } = use(PagerContext);
  const ref = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    const body = ref.current!;
    function show() {
      const found = [...body.rows].filter((row) =>
        row.textContent.toLowerCase().includes(query.toLowerCase()),
      );
      const shown = new Set(found.slice((page - 1) * size, page * size));
      for (const row of body.rows) row.hidden = !shown.has(row);
      setTotal(found.length);
    }
    show();
    const sorting = new MutationObserver(show);
    sorting.observe(body, { childList: true });
    return () => sorting.disconnect();
  }, [size, page, query, setTotal]);
  return <tbody ref={ref} {...props} />;
}

type TriggerProps = ComponentProps<"button"> & {
  /** A page's number, or how many pages to go on by. */
  to?: number;
  by?: number;
  asChild?: boolean;
};

export function PagerTrigger({ to, by = 0, asChild, ...props }: TriggerProps) {
  const { size, page, setPage, total } = use(PagerContext);
  const target = to ?? page + by;
  const exists = target >= 1 && (target - 1) * size < total;
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      {...(asChild ? asButton : { type: "button" })}
      aria-disabled={!exists}
      data-state={to === page ? "active" : "inactive"}
      onClick={(event) => {
        event.preventDefault();
        if (exists) setPage(target);
      }}
      {...props}
    />
  );
}

export function PagerSearch(props: ComponentProps<"input">) {
  const { setPage, setQuery } = use(PagerContext);
  return (
    <input
      onChange={({ target }) => {
        setQuery(target.value);
        setPage(1);
      }}
      {...props}
    />
  );
}

/** An option that is no number above zero, such as "All", shows every row. */
export function PagerSize(props: ComponentProps<"select">) {
  const { setPage, setSize } = use(PagerContext);
  return (
    <select
      onChange={({ target }) => {
        const size = Number(target.value);
        setSize(size > 0 ? size : Number.MAX_SAFE_INTEGER);
        setPage(1);
      }}
      {...props}
    />
  );
}

/** Fills in {from}, {to} and {total}. */
export function PagerSummary({ text }: { text: string }) {
  const { size, page, total } = use(PagerContext);
  return text
    .replace("{from}", String(Math.min(total, (page - 1) * size + 1)))
    .replace("{to}", String(Math.min(total, page * size)))
    .replace("{total}", String(total));
}
