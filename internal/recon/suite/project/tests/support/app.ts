import { expect, type Page } from '@playwright/test';

/** An id has a digit or is long, which tells `/items/7` from `/items/new`. */
const id = '(?:[^/?#]*\\d[^/?#]*|[^/?#]{16,})';

function like(pattern: string, end = '$'): RegExp {
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join(id)}${end}`);
}

/** Matches an address in which `*` stands for an id. Parameters that it does not name may be anything. */
export function at(address: string): (url: URL) => boolean {
  const expected = new URL(address, 'http://localhost');
  return (url) =>
    like(expected.pathname).test(url.pathname) &&
    (expected.hash === '' || like(expected.hash).test(url.hash)) &&
    [...expected.searchParams].every(([name, value]) => like(value).test(url.searchParams.get(name) ?? ''));
}

/** The start of the page's address that a pattern such as `/items/*` covers. */
export function pathOf(page: Page, pattern: string): string {
  const { pathname, hash } = new URL(page.url());
  const [path] = like(pattern, '').exec(pathname + hash) ?? [];
  if (!path) throw new Error(`${page.url()} is not below ${pattern}`);
  return path;
}

/** Expects an action to send a request such as `POST /items`, and the server to accept it. */
export async function expectRequest(page: Page, request: string, action: () => Promise<unknown>): Promise<void> {
  const [method, address] = request.split(' ');
  const [response] = await Promise.all([
    page.waitForResponse((answer) => answer.request().method() === method && at(address)(new URL(answer.url()))),
    action(),
  ]);
  expect(response.status(), `the status of ${request}`).toBeLessThan(400);
}

/** Expects the page to show a text. What is only typed into a field, or hidden, does not count. */
export async function expectText(page: Page, text: string): Promise<void> {
  await expect(page.locator('body')).toContainText(text, { useInnerText: true });
}

/** Asks the app's own router for a page, since loading it would end a session that lives in memory. */
export async function route(page: Page, path: string): Promise<void> {
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
    if (location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  }, path);
}
