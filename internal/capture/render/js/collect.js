// Reads what a DOM snapshot does not hold.
(
  /** @param {boolean} everything false for the custom properties and the link colour alone */
  function collect(everything) {
    /** @type {Record<string, string>} */
    const customProperties = {};
    for (const element of [document.documentElement, document.body]) {
      for (const [name, value] of element?.computedStyleMap() ?? []) {
        if (name.startsWith("--")) customProperties[name] = String(value).trim().slice(0, 500);
      }
    }
    // A page may show no link but those that its menus and cards restyle.
    const paragraph = document.createElement("p"), link = paragraph.appendChild(Object.assign(document.createElement("a"), { href: "#esb" }));
    paragraph.hidden = true;
    (document.querySelector("main, [role=main]") ?? document.body)?.append(paragraph);
    const linkColor = getComputedStyle(link).color;
    paragraph.remove();
    if (!everything) return { customProperties, linkColor };

    /**
     * A sandboxed page, or another origin's sheet, throws when it is read.
     * @param {() => string[]} read
     */
    function attempt(read) {
      try { return read(); } catch { return []; }
    }
    /** @type {Map<string, {url: string, nav: boolean}>} */
    const links = new Map();
    /** @type {Set<CSSStyleSheet>} */
    const sheets = new Set();
    /** @param {Document | ShadowRoot} root */
    function walk(root) {
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
        const ours = !sheet.href && attempt(() => [sheet.cssRules[0].cssText])[0]?.startsWith("esb-own");
        if (!sheet.href && !ours) sheets.add(sheet);
      }
      for (const element of root.querySelectorAll("*")) {
        if (element.shadowRoot) walk(element.shadowRoot);
        if (!element.matches("a[href], area[href]") || element.closest("[data-esb-overlay=consent]")) continue;
        const url = URL.parse(element.getAttribute("href") ?? "", element.baseURI)?.href ?? "";
        const nav = element.closest("nav, header, [role=navigation]") !== null;
        if (url.startsWith("http")) links.set(url, { url, nav: nav || (links.get(url)?.nav ?? false) });
      }
    }
    walk(document);
    for (let i = 0; i < window.length; i++) attempt(() => { walk(window[i].document); return []; });

    const rules = new Set([...sheets].flatMap((sheet) => attempt(() => [...sheet.cssRules].map((rule) => rule.cssText))));
    const cookies = attempt(() => document.cookie.split("; ").filter((pair) => pair.includes("=")));
    let html = (document.doctype ? `<!DOCTYPE ${document.doctype.name}>` : "") + document.documentElement.outerHTML;
    for (const pair of cookies) {
      // A script may copy a token from its cookie into the page.
      const value = pair.slice(pair.indexOf("=") + 1);
      if (value.length >= 16) html = html.replaceAll(value, "");
    }
    return {
      url: location.href,
      title: document.title,
      html,
      css: [...rules].join("\n"),
      links: [...links.values()],
      cookieNames: cookies.map((pair) => pair.split("=")[0]).sort(),
      storageKeys: attempt(() => [...Object.keys(localStorage), ...Object.keys(sessionStorage)]).sort().slice(0, 200),
      customProperties,
      linkColor,
    };
  }
);
