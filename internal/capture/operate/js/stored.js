// Reads the page's localStorage, as Playwright saves it, and its sessionStorage.
(function stored() {
  /** @param {Storage} storage */
  const items = (storage) => Object.entries(storage).map(([name, value]) => ({ name, value }));
  return { origin: location.origin, localStorage: items(localStorage), sessionStorage: items(sessionStorage) };
});
