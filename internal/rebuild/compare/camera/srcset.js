// At a width that was never captured, a picture may choose a size that the blueprint
// lacks. This takes such sizes off its list, so that the browser chooses another.
(
  /** @param {{widths: number[], stored: string[]}} known the windows in which to do so, and the paths of the blueprint's pictures */
  function srcset({ widths, stored }) {
    /** @param {string} candidate */
    const addressOf = (candidate) => URL.parse(candidate.split(/\s/)[0], document.baseURI);
    addEventListener("error", (event) => {
      const image = event.target;
      if (!(image instanceof HTMLImageElement) || !widths.includes(innerWidth)) return;
      const failed = image.currentSrc;
      const sources = image.parentElement instanceof HTMLPictureElement ? [...image.parentElement.querySelectorAll("source")] : [];
      for (const source of [...sources, image]) {
        const candidates = source.srcset.split(/,\s+|(?<=\s[\d.]+[wx]),/).map((candidate) => candidate.trim()).filter(Boolean);
        const others = candidates.filter((candidate) => addressOf(candidate)?.href !== failed);
        const held = others.filter((candidate) => stored.includes(`${addressOf(candidate)?.pathname}${addressOf(candidate)?.search}`));
        const kept = held.length > 0 ? held : others;
        if (kept.length === candidates.length) continue;
        event.stopImmediatePropagation(); // the page would show a stand-in
        image.loading = "eager";
        source.srcset = kept.join(", ");
      }
    }, true);
  }
);
