import { useState } from "react";
import { resources } from "~/api/resources";
import { RecordList } from "~/components/data/RecordList";
import { Head } from "~/components/ui/Head";
import { Link } from "~/components/ui/Link";
import { useParams } from "~/lib/router";
import { messages } from "~/site";

export default function RecordListPage() {
  const { name = Object.keys(resources)[0] } = useParams();
  const [search, setSearch] = useState("");
  const resource = resources[name];
  if (!resource) return <h1>{messages.notFound}</h1>;
  const [first, ...others] = resource.columns;

  return (
    <>
      <Head title={resource.title} />
      <h1>{resource.title}</h1>
      <Link href={`/manage/${name}/new`}>{messages.newRecord}</Link>
      <p>
        <input
          type="search"
          aria-label={messages.search}
          placeholder={messages.search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </p>
      <table>
        <thead>
          <tr>
            {resource.columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody key={`${name} ${search}`}>
          <RecordList list={resource.list} query={{ search }} as="tr">
            {(row) => {
              const id = String(row[resource.id]);
              return (
                <tr key={id}>
                  <td>
                    <Link href={`/manage/${name}/${encodeURIComponent(id)}`}>
                      {String(row[first] || id)}
                    </Link>
                  </td>
                  {others.map((column) => (
                    <td key={column}>{String(row[column] ?? "")}</td>
                  ))}
                </tr>
              );
            }}
          </RecordList>
        </tbody>
      </table>
    </>
  );
}
