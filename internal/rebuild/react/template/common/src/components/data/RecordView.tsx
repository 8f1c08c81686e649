import type { ReactNode } from "react";
import { NoServerError } from "~/api/request";
import type { AnyRow } from "~/api/resource";
import { useApi } from "~/api/useApi";
import { Failure } from "~/components/data/Failure";
import { useParams } from "~/lib/router";
import { messages } from "~/site";

type Props<Row> = {
  get: (id: string) => Promise<Row>;
  /** What a static host shows, and the field that the address names. */
  fallback?: AnyRow[];
  by?: string;
  children: (row: Row) => ReactNode;
};

/** Shows the record that the address names, with no element around it. */
export function RecordView<Row>(props: Props<Row>) {
  const { get, fallback, by = "id", children } = props;
  const { id = "" } = useParams();
  const { data, error } = useApi(get, id);

  if (error instanceof NoServerError) {
    const known = fallback?.find((row) => String(row[by]) === id);
    if (known) return children(known as Row);
  }
  if (data) return children(data);
  return <p>{error ? <Failure error={error} /> : messages.loading}</p>;
}
