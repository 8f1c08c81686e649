import { ApiError } from "~/api/request";
import { Link } from "~/components/ui/Link";
import { messages, site } from "~/site";

/** Says why a call failed. */
export function Failure({ error }: { error: Error }) {
  const status = error instanceof ApiError ? error.status : undefined;
  if (status === 401) {
    return <Link href={site.login}>{messages.logIn}</Link>;
  }
  return (
    <span role="alert" className="whitespace-pre-line">
      {status === 404 ? messages.notFound : error.message}
    </span>
  );
}
