// A page that eases after the scroll position needs a hundred frames to come back to rest, which a
// busy machine does not give it before the picture. This runs them, unpainted, once it is back at the top.
(function rest() {
  if (window !== window.top) return;
  const most = 200, longestMS = 1500, { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  /** @type {Map<number, FrameRequestCallback>} */
  const pending = new Map();
  window.requestAnimationFrame = (draw) => {
    const id = request((time) => {
      pending.delete(id);
      draw(time);
    });
    pending.set(id, draw);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    pending.delete(id);
    cancel(id);
  };
  const changes = new MutationObserver(() => {});

  function runAhead() {
    changes.observe(document, { subtree: true, attributeFilter: ["style"] });
    for (let frame = 0, still = 0, start = performance.now(); frame < most && still < 3 && performance.now() - start < longestMS; frame++) {
      for (const [id, draw] of [...pending]) {
        if (!pending.has(id)) continue;
        window.cancelAnimationFrame(id);
        try { draw(performance.now()); } catch { /* the page's own error */ }
      }
      still = changes.takeRecords().length > 0 ? 0 : still + 1;
    }
    changes.disconnect();
  }

  // The page's own listeners come first, and may be throttled.
  addEventListener("scroll", ({ target }) => target === document && scrollY === 0 && setTimeout(runAhead, 30));
});
