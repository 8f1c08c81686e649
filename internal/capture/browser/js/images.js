// Says how far down the page each picture that is shown stands: the top of its highest use, by URL.
(function images() {
  /** @type {Record<string, number>} */
  const tops = {};
  /** @param {Element} element */
  const addressesOf = (element) => {
    const addresses = [...getComputedStyle(element).backgroundImage.matchAll(/url\("([^"]+)"\)/g)].map((match) => match[1]);
    if (element instanceof HTMLVideoElement) addresses.push(element.poster);
    if (!(element instanceof HTMLImageElement)) return addresses;
    // currentSrc is empty until the picture has come, so every candidate counts.
    const sources = element.parentElement?.localName === "picture" ? element.parentElement.querySelectorAll("source") : [];
    for (const { srcset } of [element, ...sources]) addresses.push(...srcset.split(/,\s+|(?<=\d[wx]),/).map((part) => part.trim().split(/\s/)[0]));
    return [...addresses, element.src];
  };
  /** @param {Document | ShadowRoot} root */
  const measure = (root) => {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) measure(element.shadowRoot);
      for (const address of addressesOf(element)) {
        const url = address && URL.parse(address, document.baseURI);
        if (!url || !url.protocol.startsWith("http") || !element.checkVisibility()) continue;
        url.hash = "";
        tops[url.href] = Math.min(tops[url.href] ?? Infinity, element.getBoundingClientRect().top + scrollY);
      }
    }
  };
  measure(document);
  return tops;
});
