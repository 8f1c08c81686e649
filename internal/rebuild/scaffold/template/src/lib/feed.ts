/** A list that comes from the API. */
export type Feed<Row> = () => Promise<Row[]>;

/** The rows of a list, or where to get them. */
export type RowSource<Row> = Row[] | Feed<Row>;

type Patch<Value> = Value extends string
  ? string
  : { [Key in keyof Value]?: Patch<Value[Key]> };

/** Lays a patch over a value. What the value lacks stays out. */
function patched<Value>(value: Value, patch: unknown): Value {
  if (value === undefined || patch === undefined) return value;
  if (typeof patch !== "object" || patch === null) return patch as Value;
  const over = (key: string | number, part: unknown) =>
    patched(part, Reflect.get(patch, key));
  if (Array.isArray(value)) {
    return value.map((part, index) => over(index, part)) as Value;
  }
  const parts = Object.entries(value as object);
  return Object.fromEntries(parts.map(([k, v]) => [k, over(k, v)])) as Value;
}

type Recipe<Answer, Item, Row> = {
  load: () => Promise<Answer>;
  items: (answer: Answer) => Item[] | null | undefined;
  /** What the rows have that no field gives. They take turns. */
  blanks: Row[];
  /** What a row shows of its item. */
  row: (item: Item) => Patch<NoInfer<Row>>;
};

export function feed<Answer, Item, Row>(
  recipe: Recipe<Answer, Item, Row>,
): Feed<Row> {
  const { load, items, blanks, row } = recipe;
  return async () =>
    (items(await load()) ?? []).map((item, index) =>
      patched(blanks[index % blanks.length] as Row, row(item)),
    );
}

type Wording = {
  prefix?: string;
  suffix?: string;
  format?: "grouped" | "money" | "cents";
};

/** A field as a row shows it. */
export function text(value: unknown, wording: Wording = {}): string {
  const { prefix = "", suffix = "", format } = wording;
  if (value === null || value === undefined) return "";
  if (format === undefined) return prefix + String(value) + suffix;
  const number = Number(value) / (format === "cents" ? 100 : 1);
  const digits = { minimumFractionDigits: format === "grouped" ? 0 : 2 };
  return prefix + number.toLocaleString("en-US", digits) + suffix;
}
