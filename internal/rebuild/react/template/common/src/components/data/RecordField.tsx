import { NoServerError } from "~/api/request";
import type { AnyRow } from "~/api/resource";
import { useApi } from "~/api/useApi";

type Props<Row> = {
  get: (id: string) => Promise<Row>;
  /** Empty where nothing is referred to. */
  id: string;
  field: keyof Row & string;
  /** What a static host shows, and the field that holds its ids. */
  fallback?: AnyRow[];
  by?: string;
};

/** One field of the record that another refers to, such as a book's author. */
export function RecordField<Row>(props: Props<Row>) {
  return props.id ? <Loaded {...props} /> : null;
}

function Loaded<Row>({ get, id, field, fallback, by = "id" }: Props<Row>) {
  const { data, error } = useApi(get, id);
  const row =
    error instanceof NoServerError
      ? fallback?.find((seed) => String(seed[by]) === id)
      : (data as AnyRow | undefined);
  return String(row?.[field] ?? "");
}
