import { notFound } from "next/navigation";
import { isSamePage } from "~/lib/isSamePage";
import { pages } from "~/app/pages";

type Props = { params: Promise<{ path: string[] }> };

async function pageAt({ params }: Props) {
  const path = `/${(await params).path.join("/")}`;
  return pages.find((page) => isSamePage(page.path, path)) ?? notFound();
}

export function generateStaticParams() {
  return pages.map(({ path }) => ({ path: path.split("/").filter(Boolean) }));
}

export async function generateMetadata(props: Props) {
  return (await pageAt(props)).metadata;
}

export default async function Page(props: Props) {
  const { Layout, content } = await pageAt(props);
  return Layout ? <Layout>{content}</Layout> : content;
}
