/** Leaves out the fields that the original omits when they have no value. */
export function omitNull<Row extends object>(row: Row, keys: (keyof Row)[]) {
  const kept: Partial<Row> = { ...row };
  for (const key of keys) {
    if (kept[key] === null) delete kept[key];
  }
  return kept;
}
