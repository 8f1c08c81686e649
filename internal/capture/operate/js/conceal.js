// Makes the elements that show a secret invisible for a screenshot. Called with none, it shows them again.
(
  /** @param {string[]} secrets */
  function conceal(secrets) {
    for (const animation of document.getAnimations()) {
      if (animation.id === "conceal") animation.cancel();
    }
    if (secrets.length === 0) return;
    /** An animation changes no attribute, so the page's scripts notice nothing. @param {Element} e */
    function blank(e) {
      // One that has ended holds from the next paint on. One that runs waits for the compositor.
      Element.prototype.animate.call(e, { opacity: [0, 0] }, { id: "conceal", duration: 0, fill: "forwards" });
    }
    /** @param {ParentNode} root */
    function search(root) {
      for (const e of root.querySelectorAll(":not(script, style, [type=hidden], [type=password])")) {
        // A form's fields may shadow its members.
        const own = [...Reflect.get(Node.prototype, "childNodes", e)].map((node) => (node instanceof Text ? node.data : "")).join("");
        const text = e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement ? e.value : own;
        if (secrets.some((secret) => text.includes(secret))) blank(e);
        if (e.shadowRoot instanceof ShadowRoot) search(e.shadowRoot);
      }
    }
    search(document);
  }
);
