import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { fromForm } from "../src/api/fields.ts";

const whole = z.coerce.number().int();

/** The kinds of query parameter. */
export const param = {
  page: whole.min(1).max(1e9).optional(),
  pageFromZero: whole
    .min(0)
    .transform((index) => index + 1)
    .optional(),
  limit: whole.min(1).max(1000).optional(),
  offset: whole.min(0).optional(),
  number: z.coerce.number().optional(),
  flag: z.stringbool().optional(),
  text: z.string().max(1000).optional(),
  /** The original takes it, and this server does not know what it means. */
  notBuilt: z.never("This parameter is not built yet.").optional(),
};

export const idList = z.array(z.string().or(z.number())).min(1).max(1000);

/** Reads the query. An empty parameter counts as absent. */
export function readQuery<Shape extends z.ZodType>(c: Context, shape: Shape) {
  const given = Object.entries(c.req.query()).filter(([, value]) => value);
  return shape.parse(Object.fromEntries(given));
}

/** Reads a body of JSON or of form fields. */
export async function readBody<Shape extends z.ZodType>(
  c: Context,
  shape: Shape,
) {
  const isForm = c.req.header("Content-Type")?.includes("form");
  const reading = isForm
    ? c.req.formData().then((form) => fromForm(shape, form))
    : c.req.json();
  const body = await reading.catch(() => {
    throw new HTTPException(400, { message: "The body cannot be read." });
  });
  return shape.parse(body);
}
