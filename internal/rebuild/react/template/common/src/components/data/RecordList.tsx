import { type ReactNode, useState } from "react";
import { NoServerError } from "~/api/request";
import type { AnyRow, ListQuery, Page } from "~/api/resource";
import { useApi } from "~/api/useApi";
import { Failure } from "~/components/data/Failure";
import { useSearch } from "~/lib/useSearch";
import { messages } from "~/site";

const pageSize = 50;

type Props<Row, Query> = {
  list: (query: Query & ListQuery) => Promise<Page<Row>>;
  query?: NoInfer<Query & ListQuery>;
  /** Takes its search from ?q= in the address. */
  searchable?: boolean;
  /** A filter that the address may give, as in ?category_id=2. */
  follows?: string;
  /** What a static host shows, since it has no API. */
  fallback?: AnyRow[];
  /** The element for "Loading…" and the like. */
  as?: "div" | "li" | "tr";
  children: (row: Row) => ReactNode;
};

type NoteProps = { as?: "div" | "li" | "tr"; children: ReactNode };

function Note({ as: Tag = "div", children }: NoteProps) {
  const cell = <td colSpan={99}>{children}</td>;
  return <Tag>{Tag === "tr" ? cell : children}</Tag>;
}

function select(rows: AnyRow[], { limit, ...filters }: ListQuery = {}) {
  const isWanted = (row: AnyRow) =>
    Object.entries(filters).every(
      ([key, value]) => `${row[key]}` === `${value}`,
    );
  return rows.filter(isWanted).slice(0, limit);
}

/** Shows the records that an API lists, with no element around them. */
export function RecordList<Row, Query>(
  props: Props<Row, Query> & { page?: number },
) {
  const { list, searchable, follows, fallback, as, children, page = 1 } = props;
  const picked = useSearch(follows ?? "");
  const query = { ...props.query, ...(picked && { [follows!]: picked }) };
  const search = useSearch("q");
  const { data, error } = useApi(list, {
    limit: pageSize,
    page,
    search: searchable ? search : undefined,
    ...(query as Query),
  });
  const [showsNext, setShowsNext] = useState(false);

  if (error instanceof NoServerError && fallback) {
    return (select(fallback, query) as Row[]).map(children);
  }
  if (error) {
    return (
      <Note as={as}>
        <Failure error={error} />
      </Note>
    );
  }
  if (!data) return <Note as={as}>{messages.loading}</Note>;
  if (data.rows.length === 0) return <Note as={as}>{messages.empty}</Note>;

  const isFull = data.rows.length === pageSize && !("limit" in query);
  const hasNext = isFull && data.total !== page * pageSize;
  return (
    <>
      {data.rows.map(children)}
      {showsNext && <RecordList {...props} page={page + 1} />}
      {hasNext && !showsNext && (
        <Note as={as}>
          <button onClick={() => setShowsNext(true)}>{messages.more}</button>
        </Note>
      )}
    </>
  );
}
