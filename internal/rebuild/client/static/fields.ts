import { z } from "zod";

/** What a form needs to know of a value. */
export type Field = {
  type?: string;
  title?: string;
  format?: string;
  enum?: string[];
  maxLength?: number;
  /** The resource whose id it holds. */
  references?: string;
  nullable: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
};

type Schema = Omit<Field, "nullable"> & { anyOf?: Schema[] };

function fieldOf({ anyOf, ...schema }: Schema): Field {
  const nullable = anyOf?.some(({ type }) => type === "null") ?? false;
  return { ...anyOf?.[0], ...schema, nullable };
}

export function describe(shape: z.ZodType) {
  return fieldOf(z.toJSONSchema(shape, { io: "input" }) as Schema);
}

export function membersOf({ properties = {} }: Field) {
  return Object.entries(properties).map(([name, schema]) => {
    return [name, fieldOf(schema)] as const;
  });
}

function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return text; // The shape refuses it, and says which field it is.
  }
}

function read(field: Field, form: FormData, name: string): unknown {
  if (field.properties) {
    const members = membersOf(field).map(([key, member]) => {
      return [key, read(member, form, name ? `${name}.${key}` : key)];
    });
    const given = members.filter(([, value]) => value !== undefined);
    return given.length > 0 || !name ? Object.fromEntries(given) : undefined;
  }
  if (!form.has(name)) return undefined;
  const values = form.getAll(name).map(String);
  const text = values.join(", ");
  if (field.type === "boolean") return values[0] !== "false";
  if (field.type === "string" && !field.format && !field.enum) {
    return text || (field.nullable ? null : "");
  }
  if (text === "" && field.type === "array" && !field.nullable) return [];
  if (text === "") return field.nullable ? null : undefined;
  return field.type === "string" ? text : parseJson(text);
}

/** Gives a form's texts the types of a shape. "a.b" names a member of an object. */
export function fromForm(shape: z.ZodType, form: FormData) {
  return read(describe(shape), form, "");
}
