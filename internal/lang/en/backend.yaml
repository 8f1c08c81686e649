database-and-jobs: Database and jobs
storage-unseen: Databases, queues and background jobs do not show from outside.
rendering: Rendering
why-text-lengths: The entry page's HTML holds %d characters of text, and the rendered page %d.
why-text-served: The entry page's HTML holds %d characters of text; it was not rendered.
unreadable: The entry page's HTML could not be parsed.
client-rendered: Scripts build the pages in the browser, from an almost empty shell.
generated: The pages are static files, generated ahead of time by %s.
hydrated: The pages arrive as HTML, made by %s ahead of time or on request, and scripts take over.
hybrid: The pages arrive as HTML, and scripts fill parts of them from an API.
why-last-modified: "%s It has a Last-Modified date, and no cookie is set."
static: The pages are served as static HTML files.
server-rendered: The pages arrive from the server as complete HTML.
stream: a stream
json-files: JSON files
rpc: calls to procedures
rest: a REST-style JSON API
api-style: API style
api-style-is: The pages get their data through %s.
why-calls: They call %s.
form-posts: Input goes to the server by HTML form posts.
why-post-form: A form on %s is marked POST, and no data call was seen.
no-api: No page called an API while it loaded. Calls that follow a click are not observed.
server-side: Server side
no-server-named: Nothing in the answers names the server's software.
server-runs: The server side runs %s.
why-server-named: Headers, cookies or markup name them; what stands behind a proxy stays hidden.
authentication: Authentication
login-service: Visitors sign in through %s.
why-login-service: The pages load that service; no login was tried.
password-login: Visitors sign in with a password.
session-cookie: "%s The cookie %s likely holds the session."
why-login-form: There is a login form; no login was tried.
no-login: No login form or login service is on the captured pages.
session-token: "%s Scripts keep a token, and send it with each call."
why-logged-in: The visit logged in through its form.
some-login: Users log in; how was not seen.
why-login-unseen: A link, an endpoint or a session shows a login. Its form was not captured.
