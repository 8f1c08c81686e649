import { Link } from "../components/Link";
import * as content from "../content/notBuiltPage";

/** Stands for every path that has no page yet. */
export function NotBuiltPage() {
  return (
    <main className="grid min-h-screen place-content-center gap-4 text-center">
      <title>{content.title}</title>
      <h1 className="font-bold">{content.title}</h1>
      <Link href="/" className="underline">
        {content.home}
      </Link>
    </main>
  );
}
