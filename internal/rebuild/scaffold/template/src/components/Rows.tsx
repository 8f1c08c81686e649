import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import * as words from "../content/listStates";
import type { Feed, RowSource } from "../lib/feed";

export type RowsProps<Row> = {
  of: RowSource<Row>;
  /** The tag of a row, where a note in its place must have the same. */
  tag?: "li" | "tr";
  children: (row: Row, index: number) => ReactNode;
};

/** The rows of a list. One from the API shows when it is loading, empty or has failed. */
export function Rows<Row>({ of, ...rest }: RowsProps<Row>) {
  if (Array.isArray(of)) return of.map(rest.children);
  return <FedRows of={of} {...rest} />;
}

function FedRows<Row>(props: RowsProps<Row> & { of: Feed<Row> }) {
  const { data, error, loading, reload } = useApi(props.of as Feed<Row>);
  if (data?.length) return data.map(props.children);
  const note = (
    <p role={error ? "alert" : "status"} className="p-[1em] opacity-70">
      {loading ? words.loading : error ? words.failed : words.empty}{" "}
      {error && (
        <button type="button" className="underline" onClick={reload}>
          {words.retry}
        </button>
      )}
    </p>
  );
  if (props.tag === "li") return <li className="list-none">{note}</li>;
  if (props.tag !== "tr") return note;
  return (
    <tr>
      <td colSpan={100}>{note}</td>
    </tr>
  );
}
