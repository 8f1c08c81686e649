// Runs in a steady page's own world before its scripts, and takes out what would
// differ from one load to the next, or be out of our reach. watch.js does so for timers.
(function steady() {
  if (window !== window.top) return;
  // A spinner would have every frame painted for as long as the gate pauses.
  addEventListener("animationstart", ({ target }) => {
    for (const animation of target instanceof Element ? target.getAnimations({ subtree: true }) : []) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.pause();
    }
  }, true);
  let seed = 0x2545f491; // xorshift32
  Math.random = new Proxy(Math.random, {
    apply() {
      seed ^= seed << 13;
      seed ^= seed >>> 17;
      seed ^= seed << 5;
      return (seed >>> 0) / 2 ** 32;
    },
  });
  // A banner or a scroller may sit in a closed shadow root.
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply: (target, self, [init]) => Reflect.apply(target, self, [{ ...init, mode: "open" }]),
  });
});
