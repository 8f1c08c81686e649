/** The server to call. Without one, the mock in ./mock answers. Set VITE_API_URL in .env.local. */
const apiUrl: string | undefined = import.meta.env.VITE_API_URL;

type Values = Record<string, string | number | boolean | undefined>;

/** What the mock is told of a call. */
export type MockRequest = {
  params: Values;
  query: Values;
  body: unknown;
};

type Call<Answer> = Partial<MockRequest> & {
  method: string;
  /** A path with {name} for each of params, or {+name} for one that may hold slashes. */
  path: string;
  encoding?: "form" | "multipart";
  /** Absent where no answer was seen. */
  mock?: (request: MockRequest) => Answer;
};

export class ApiError extends Error {
  readonly status: number;

  constructor(response: Response) {
    super(`${response.status} ${response.statusText}`.trim());
    this.status = response.status;
  }
}

function urlOf(base: string, path: string, params: Values, query: Values) {
  const filled = path.replace(/\{(\+?)([^}]+)\}/g, (_, spans, name) => {
    const value = encodeURIComponent(String(params[name]));
    return spans ? value.replaceAll("%2F", "/") : value;
  });
  const url = new URL(base.replace(/\/$/, "") + filled, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function encode({ body, encoding }: Call<unknown>): RequestInit {
  if (body === undefined) return {};
  if (encoding === undefined) {
    const headers = { "Content-Type": "application/json" };
    return { headers, body: JSON.stringify(body) };
  }
  const form = encoding === "form" ? new URLSearchParams() : new FormData();
  for (const [name, value] of Object.entries(body ?? {})) {
    form.append(name, value);
  }
  return { body: form };
}

/** Sends a call to the server, or to the mock if there is none. */
export async function request<Answer>(call: Call<Answer>): Promise<Answer> {
  const { method, path, params = {}, query = {}, body } = call;
  if (!apiUrl) {
    return structuredClone(call.mock?.({ params, query, body })) as Answer;
  }
  const url = urlOf(apiUrl, path, params, query);
  const response = await fetch(url, { method, ...encode(call) });
  if (!response.ok) throw new ApiError(response);
  const text = await response.text();
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return (isJson && text ? JSON.parse(text) : text) as Answer;
}

type Stream = {
  kind: "websocket" | "event-stream";
  path: string;
  params?: Values;
  onMessage: (data: string) => void;
};

/** Opens a stream, and returns the function that closes it. The mock sends nothing. */
export function listen({ kind, path, params = {}, onMessage }: Stream) {
  if (!apiUrl) return () => {};
  const url = urlOf(apiUrl, path, params, {});
  const source =
    kind === "websocket"
      ? new WebSocket(url.href.replace(/^http/, "ws"))
      : new EventSource(url);
  source.onmessage = (event: MessageEvent<string>) => onMessage(event.data);
  return () => source.close();
}
