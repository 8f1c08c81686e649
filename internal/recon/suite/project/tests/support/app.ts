import { expect, type Page } from '@playwright/test';

/** An id has a digit or is long, which tells `/items/7` from `/items/new`. */
const id = '(?:[^/?#&]*\\d[^/?#&]*|[^/?#&]{16,}|[A-Za-z]{15})';

function like(pattern: string, end = '$'): RegExp {
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join(id)}${end}`);
}

/** Takes an address apart. An app that routes by `#/` may keep its parameters there too. */
function partsOf({ pathname, search, hash }: URL): { pathname: string; route: string; parameters: URLSearchParams } {
  const [route = '', ...query] = hash.split('?');
  return { pathname, route, parameters: new URLSearchParams(`${search}&${query.join('?')}`) };
}

/** Matches an address in which `*` stands for an id. Parameters that it does not name may be anything. */
export function at(address: string): (url: URL) => boolean {
  const expected = partsOf(new URL(address, 'http://localhost'));
  return (url) => {
    const { pathname, route, parameters } = partsOf(url);
    return (
      like(expected.pathname).test(pathname) &&
      (expected.route === '' || like(expected.route).test(route)) &&
      [...expected.parameters].every(([name, value]) => like(value).test(parameters.get(name) ?? ''))
    );
  };
}

/** The start of the page's address that a pattern such as `/items/*` covers. */
export function pathOf(page: Page, pattern: string): string {
  const { pathname, search, hash } = new URL(page.url());
  const [path] = like(pattern, '').exec(pathname + search + hash) ?? [];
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

/** Expects the title to have a text. Every kind of space, a full-width one too, counts as a plain one. */
export async function expectInTitle(page: Page, text: string): Promise<void> {
  await expect.poll(async () => (await page.title()).replace(/\s+/g, ' ')).toContain(text);
}

/** Loads an address with a `#/` route. `page.goto` alone would keep the open page if only the route differs. */
export async function loadAfresh(page: Page, address: string): Promise<void> {
  await page.goto('about:blank');
  await page.goto(address);
}

/** Asks the app's own router for a page, since loading it would end a session that lives in memory. */
export async function route(page: Page, path: string): Promise<void> {
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
    if (location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  }, path);
}
