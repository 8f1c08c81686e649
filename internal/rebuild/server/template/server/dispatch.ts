import type { Context, Hono } from "hono";
import { z } from "zod";
import { notBuilt } from "./errors.ts";
import { readBody } from "./input.ts";

const values = z.record(z.string(), z.unknown()).catch({});

/** An operation's name and input, which each protocol sends in its own way. */
type Call = { name: string; input: Record<string, unknown>; id?: unknown };

export async function graphql(c: Context): Promise<Call> {
  const shape = z.object({ query: z.string(), variables: values });
  const { query, variables } = await readBody(c, shape);
  const name = /(?:query|mutation)\s+(\w+)/.exec(query)?.[1] ?? "";
  return { name, input: variables };
}

export async function jsonRpc(c: Context): Promise<Call> {
  const shape = z.looseObject({ method: z.string(), params: values });
  const { method, params, id } = await readBody(c, shape);
  return { name: method, input: params, id };
}

/** For `?action=NAME`, in the address or in a form. */
export async function action(c: Context): Promise<Call> {
  const input = { ...c.req.query(), ...(await c.req.parseBody()) };
  return { name: String(input.action), input };
}

/**
 * Hands a call to the route /operations/NAME, with its input as the body and
 * as the query. It goes by the name alone, so the answer has all the fields.
 */
export function dispatch(app: Hono, read: (c: Context) => Promise<Call>) {
  return async (c: Context) => {
    const { name, input, id } = await read(c);
    const query = new URLSearchParams();
    for (const [key, value] of Object.entries(input)) {
      if (typeof value !== "object") query.set(key, String(value));
    }
    const path = `/operations/${encodeURIComponent(name)}?${query}`;
    const answer = await app.request(path, {
      method: "POST",
      headers: {
        Authorization: c.req.header("Authorization") ?? "",
        Cookie: c.req.header("Cookie") ?? "",
      },
      body: JSON.stringify(input),
    });
    if (!answer.headers.get("Content-Type")?.includes("json")) {
      return answer.ok ? answer : notBuilt(c);
    }
    if (!answer.ok || id === undefined) return answer;
    return c.json({ ...(await answer.json()), id });
  };
}
