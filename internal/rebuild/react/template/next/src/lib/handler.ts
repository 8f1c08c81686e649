/** Hands a request to the API. It is imported only now, so that a build opens no database. */
async function handle(request: Request) {
  const { app } = await import("../../server/app.ts");
  // Hono copies a request that has no length, which Next.js's own kind does not allow.
  const { url, method, headers, body } = request;
  const init = { method, headers, body, duplex: "half" };
  return app.fetch(new Request(url, init));
}

export {
  handle as DELETE,
  handle as GET,
  handle as PATCH,
  handle as POST,
  handle as PUT,
};
