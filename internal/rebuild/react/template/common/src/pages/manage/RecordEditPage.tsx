import { describe } from "~/api/fields";
import { resources } from "~/api/resources";
import { ActionButton } from "~/components/data/ActionButton";
import { RecordForm } from "~/components/data/RecordForm";
import { RecordView } from "~/components/data/RecordView";
import { Head } from "~/components/ui/Head";
import { useParams } from "~/lib/router";
import { Fields } from "~/pages/manage/Fields";
import { messages } from "~/site";

export default function RecordEditPage() {
  const { name = "", id = "" } = useParams();
  const resource = resources[name];
  if (!resource) return <h1>{messages.notFound}</h1>;
  const { title, input, create, get, update, remove } = resource;
  const next = resource.page ?? `/manage/${name}`;

  return (
    <>
      <Head title={title} />
      <h1>{title}</h1>
      {id === "new" ? (
        <RecordForm shape={input} save={create} next={next}>
          <Fields of={describe(input)} />
          <button>{messages.save}</button>
        </RecordForm>
      ) : (
        <RecordView get={get}>
          {(row) => (
            <RecordForm
              shape={input}
              save={(changes) => update(id, changes)}
              next={next}
            >
              <Fields of={describe(input)} values={row} />
              <button>{messages.save}</button>
              <ActionButton action={() => remove(id)} next={next} deletes>
                {messages.delete}
              </ActionButton>
            </RecordForm>
          )}
        </RecordView>
      )}
    </>
  );
}
