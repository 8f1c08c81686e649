import { NoServerError } from "~/api/request";
import type { AnyRow, ListQuery, Page } from "~/api/resource";
import { useApi } from "~/api/useApi";
import { useSearch } from "~/lib/useSearch";

type Props = {
  list: (query: ListQuery) => Promise<Page<unknown>>;
  /** Counts what ?q= in the address finds. */
  searchable?: boolean;
  /** What a static host counts, since it has no API. */
  fallback?: AnyRow[];
};

/** The number of records that an API lists. */
export function RecordTotal({ list, searchable, fallback }: Props) {
  const search = useSearch("q");
  const { data, error } = useApi(list, searchable ? { search } : {});
  if (error instanceof NoServerError) return fallback?.length;
  return data?.total ?? data?.rows.length;
}
