import { type Field, membersOf } from "~/api/fields";
import type { AnyRow } from "~/api/resource";
import { resources } from "~/api/resources";
import { useApi } from "~/api/useApi";

type ControlProps = { name: string; required: boolean; defaultValue: string };

/** Offers the first 1,000 records of a related resource. */
function RecordSelect({ of, ...props }: ControlProps & { of: string }) {
  const { list, id, columns } = resources[of];
  const { data } = useApi(list, { limit: 1000 });
  const labels = new Map([[props.defaultValue, props.defaultValue]]);
  for (const row of data?.rows ?? []) {
    labels.set(String(row[id]), String(row[columns[0]]));
  }
  if (!props.required) labels.set("", "");
  return (
    <select {...props}>
      {[...labels].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

const inputTypes: Record<string, string> = {
  email: "email",
  uri: "url",
  date: "date",
};

function Control({ field, ...props }: ControlProps & { field: Field }) {
  if (field.references) {
    return <RecordSelect of={field.references} {...props} />;
  }
  if (field.enum) {
    return (
      <select {...props}>
        {field.nullable && <option />}
        {field.enum.map((value) => (
          <option key={value}>{value}</option>
        ))}
      </select>
    );
  }
  if (field.type === "boolean") {
    // A box that is not checked sends nothing, so the hidden field says so.
    return (
      <>
        <input
          type="checkbox"
          name={props.name}
          defaultChecked={props.defaultValue === "true"}
        />
        <input type="hidden" name={props.name} value="false" />
      </>
    );
  }
  if (field.type === "integer" || field.type === "number") {
    return <input type="number" step="any" {...props} />;
  }
  if (field.type !== "string" || (field.maxLength ?? 0) > 1000) {
    return <textarea rows={4} {...props} />;
  }
  return <input type={inputTypes[field.format ?? ""]} {...props} />;
}

function textOf(value: unknown) {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

type Props = { of: Field; values?: AnyRow; prefix?: string };

/** A labelled control for each member of a shape. A list is edited as JSON. */
export function Fields({ of, values, prefix = "" }: Props) {
  return membersOf(of).map(([key, field]) =>
    field.properties ? (
      <fieldset key={key}>
        <legend>{key}</legend>
        <Fields
          of={field}
          values={values?.[key] as AnyRow}
          prefix={`${prefix}${key}.`}
        />
      </fieldset>
    ) : (
      <label key={key}>
        {field.title ?? key}
        <Control
          field={field}
          name={prefix + key}
          required={!prefix && Boolean(of.required?.includes(key))}
          defaultValue={textOf(values?.[key])}
        />
      </label>
    ),
  );
}
