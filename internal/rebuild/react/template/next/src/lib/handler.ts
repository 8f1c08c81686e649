/** Hands a request to the API. It is imported only now, so that a build opens no database. */
async function handle(request: Request) {
  const { app } = await import("../../server/app.ts");
  return app.fetch(request);
}

export {
  handle as DELETE,
  handle as GET,
  handle as PATCH,
  handle as POST,
  handle as PUT,
};
