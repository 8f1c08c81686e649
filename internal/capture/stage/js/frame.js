// Reads a frame from inside, since its page may not look into it.
(
  /** @param {StepKit} kit */
  function frame(kit) {
    const wording = kit.wording(kit.parts()[0]);
    /** @param {string} text */
    const cut = (text) => text.slice(0, 6000).toWellFormed();
    const overflow = (document.scrollingElement?.scrollHeight ?? 0) - innerHeight;
    return { text: cut(wording.text), prose: cut(wording.prose), controls: wording.controls.slice(0, 50).map(cut), fields: wording.fields, overflow };
  }
);
