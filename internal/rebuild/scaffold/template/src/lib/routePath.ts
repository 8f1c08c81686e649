/** The one spelling of a page's path: /a/ and /a/index.html are both /a. */
export function routePath(path: string) {
  return path.replace(/\/(index\.(html?|php))?$/, "") || "/";
}
