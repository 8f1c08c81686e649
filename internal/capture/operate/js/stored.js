// Reads the page's localStorage, as Playwright saves it.
(function stored() {
  return { origin: location.origin, localStorage: Object.entries(localStorage).map(([name, value]) => ({ name, value })) };
});
