// Reports the page before any press: its texts and its fields.
(
  /** @param {Controls.Kit} kit */
  function resting(kit) {
    return { texts: [...kit.survey().values()].flatMap(({ text }) => text || []), fields: [...kit.fields().values()] };
  }
);
