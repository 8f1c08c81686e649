/** The server to call. Without one, it is the server of the pages. */
const apiUrl: string = import.meta.env.VITE_API_URL ?? "";

type Values = Record<string, string | number | boolean | undefined | null>;

type Call = {
  method: string;
  /** A path with {name} for each of params, or {+name} for one that may hold slashes. */
  path: string;
  params?: Values;
  query?: Values;
  body?: unknown;
  encoding?: "form" | "multipart";
};

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The pages are on a static host, where nothing answers the API's paths. */
export class NoServerError extends Error {}

function urlOf(path: string, params: Values = {}, query: Values = {}) {
  const filled = path.replace(/\{(\+?)([^}]+)\}/g, (_, spans, name) => {
    const value = encodeURIComponent(String(params[name]));
    return spans ? value.replaceAll("%2F", "/") : value;
  });
  const url = new URL(apiUrl.replace(/\/$/, "") + filled, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

function encode({ body, encoding }: Call): RequestInit {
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

export async function request<Answer = unknown>(call: Call): Promise<Answer> {
  const url = urlOf(call.path, call.params, call.query);
  const response = await fetch(url, { method: call.method, ...encode(call) });
  const text = await response.text();
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const isPage = /^\s*<!doctype html/i.test(text) && response.status < 500;
  if (!isJson && (isPage || [404, 405, 501].includes(response.status))) {
    throw new NoServerError(`No server answers ${url.pathname}`);
  }
  const answer = isJson && text ? JSON.parse(text) : text;
  if (!response.ok) {
    throw new ApiError(response.status, answer?.error ?? response.statusText);
  }
  return answer;
}

type Stream = {
  kind: "websocket" | "event-stream";
  path: string;
  params?: Values;
  onMessage: (data: string) => void;
};

/** Opens a stream, and returns the function that closes it. */
export function listen({ kind, path, params, onMessage }: Stream) {
  const url = urlOf(path, params);
  const source =
    kind === "websocket"
      ? new WebSocket(url.href.replace(/^http/, "ws"))
      : new EventSource(url);
  source.onmessage = (event: MessageEvent<string>) => onMessage(event.data);
  return () => source.close();
}
