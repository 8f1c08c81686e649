// Runs in the page's own world and asks its router for the routes that no link
// shows yet. Routes with parameters are left out: a value would be a guess.
(function routes() {
  const page = /** @type {any} */ (window);
  /** @type {Set<string>} */
  const found = new Set();
  /**
   * @param {string} prefix what comes before a route: "#", "#!" or a base path
   * @param {unknown[]} paths
   */
  function add(prefix, paths) {
    for (const path of paths) {
      if (typeof path !== "string" || /[:*[({?\\^$]|^\/_|\/(404|500|loading|error)$/.test(path)) continue;
      found.add(new URL(prefix.replace(/\/$/, "") + "/" + path.replace(/^\//, ""), location.href).href);
    }
  }
  /** @param {any} router Ember's, of any version */
  function ember(router) {
    const names = (router._routerMicrolib ?? router.router).recognizer.names;
    const prefix = router.location.implementation === "hash" || router.location === "hash" ? "#" : router.rootURL ?? "";
    /** @param {any} segment */
    const text = (segment) => segment.string ?? (segment.name || segment.type === 1 || segment.type === 2 ? ":" : segment.value ?? "");
    add(prefix, Object.values(names).map((route) => "/" + route.segments.map(text).filter(Boolean).join("/")));
  }
  const elements = () => /** @type {any[]} */ ([...document.querySelectorAll("body, body > *, body > * > *")]);

  const readers = [
    () => page.Ember.Namespace.NAMESPACES.filter((/** @type {any} */ app) => app.__container__).forEach((/** @type {any} */ app) => ember(app.__container__.lookup("router:main"))),
    () => {
      const router = elements().map((e) => e.__vue_app__?.config.globalProperties.$router ?? e.__vue__?.$router).find(Boolean);
      const paths = router.getRoutes().filter((/** @type {any} */ route) => !route.redirect).map((/** @type {any} */ route) => route.path || "/");
      add(router.resolve("/").href, paths);
    },
    () => {
      const injector = page.angular.element(document.querySelector("[ng-app], [data-ng-app]") ?? document.body).injector();
      const table = injector.get("$route").routes;
      add(location.hash.startsWith("#!") ? "#!" : location.hash ? "#" : new URL(document.baseURI).pathname, Object.keys(table).filter((path) => !table[path].redirectTo));
    },
    () => add("", page.__BUILD_MANIFEST.sortedPages),
  ];
  for (const read of readers) {
    try { read(); } catch { /* the page does not use that router */ }
  }
  // Client-side templates hold the links of states that the page is not in.
  for (const template of document.querySelectorAll("template, script[type^='text/']:not([type='text/javascript'])")) {
    for (const [, route] of template.innerHTML.matchAll(/href=["'](#!?\/[\w/-]+)["']/g)) found.add(new URL(route, location.href).href);
  }
  return [...found].slice(0, 500);
});
