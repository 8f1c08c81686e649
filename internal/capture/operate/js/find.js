// Finds the first element that one part of a path names, in the document or in a host's shadow root.
(
  /**
   * @param {string} part
   * @param {boolean} isXPath
   * @param {Element | null} host
   */
  function find(part, isXPath, host) {
    const root = host ? host.shadowRoot : document;
    if (!root?.firstChild) return null;
    if (!isXPath) return root.querySelector(host ? part.replace(/^:scope > /, ":host > ") : part);
    // XPath cannot start from a shadow root, so it starts from a child and goes up.
    const [xpath, from] = host ? [part.replace(/^(\(*)\.?\//, "$1../"), root.firstChild] : [part, document];
    const found = document.evaluate(xpath, from, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
    return found instanceof HTMLLabelElement ? (found.control ?? found) : found;
  }
);
