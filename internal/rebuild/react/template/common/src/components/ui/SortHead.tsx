import type { ComponentProps } from "react";

const collator = new Intl.Collator(undefined, { numeric: true });

/** Reads "$1,200" as a number, and gives NaN for words and dates. */
function amountOf(text: string) {
  const found = /^\D?(-?[\d,]*\.?\d+)\D{0,4}$/.exec(text);
  return Number(found?.[1].replaceAll(",", ""));
}

function sortBy(head: HTMLTableCellElement) {
  const isAscending = head.ariaSort !== "ascending";
  for (const other of head.parentElement!.children) other.ariaSort = null;
  head.ariaSort = isAscending ? "ascending" : "descending";

  const [body] = head.closest("table")!.tBodies;
  const textOf = (row: HTMLTableRowElement) =>
    row.cells[head.cellIndex]?.innerText.trim() ?? "";
  const rows = [...body.rows].sort((a, b) => {
    const [x, y] = (isAscending ? [a, b] : [b, a]).map(textOf);
    return amountOf(x) - amountOf(y) || collator.compare(x, y);
  });
  body.append(...rows);
}

/**
 * A column's head that sorts its table by the cells' text. It moves the rows
 * themselves, so it suits a table whose rows are fixed.
 */
export function SortHead(props: ComponentProps<"th">) {
  return (
    <th
      tabIndex={0}
      onClick={(event) => sortBy(event.currentTarget)}
      onKeyDown={({ key, target, currentTarget }) => {
        if (key === "Enter" && target === currentTarget) sortBy(currentTarget);
      }}
      {...props}
    />
  );
}
