// Puts a mask in place of each secret that the page shows, so that no picture holds one. What only scripts read stays.
(
  /**
   * @param {string[]} secrets The longest first.
   * @param {string} mask
   */
  function redact(secrets, mask) {
    /** @param {string} text */
    const masked = (text) => secrets.reduce((rest, secret) => (rest.length < secret.length ? rest : rest.replaceAll(secret, mask)), text);

    /** @param {Node} root */
    function search(root) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (node instanceof Text) {
          const text = masked(node.data);
          if (text !== node.data && (node.parentElement?.checkVisibility() ?? true)) node.data = text;
        } else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
          const text = masked(node.value);
          if (text !== node.value && node.checkVisibility()) node.value = text;
        } else if (node instanceof Element && node.shadowRoot instanceof ShadowRoot) {
          search(node.shadowRoot);
        }
      }
    }
    search(document);
  }
);
