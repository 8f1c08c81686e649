import { Head } from "~/components/ui/Head";
import { Link } from "~/components/ui/Link";
import { messages, site } from "~/site";

export default function StubPage() {
  return (
    <section className="px-4 py-40 text-center">
      <Head title={messages.notBuilt}>
        <meta name="robots" content="noindex" />
      </Head>
      <h1>{messages.notBuilt}</h1>
      <Link href={site.home}>{messages.goHome}</Link>
    </section>
  );
}
