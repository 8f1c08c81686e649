// At a width that was never captured, a picture may choose a size that the blueprint
// lacks. This takes that size off its list, so that the browser chooses another.
(
  /** @param {number[]} widths the windows in which to do so */
  function srcset(widths) {
    addEventListener("error", (event) => {
      const image = event.target;
      if (!(image instanceof HTMLImageElement) || !widths.includes(innerWidth)) return;
      const failed = image.currentSrc;
      const sources = image.parentElement instanceof HTMLPictureElement ? [...image.parentElement.querySelectorAll("source")] : [];
      for (const source of [...sources, image]) {
        const candidates = source.srcset.split(/,\s+|(?<=\s[\d.]+[wx]),/).map((candidate) => candidate.trim());
        const others = candidates.filter((candidate) => !candidate || URL.parse(candidate.split(/\s/)[0], document.baseURI)?.href !== failed);
        if (others.length === candidates.length) continue;
        event.stopImmediatePropagation(); // the page would show a stand-in
        image.loading = "eager";
        source.srcset = others.join(", ");
      }
    }, true);
  }
);
