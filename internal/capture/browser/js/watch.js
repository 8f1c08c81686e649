// Runs in the page's own world before its scripts, and notes what they leave
// pending, so that waiting can end as soon as the page is still.
(function watch() {
  if (window !== window.top) return;
  const now = performance.now.bind(performance);
  const { setTimeout: later, clearTimeout: cancel, requestAnimationFrame: onFrame, Promise: NativePromise } = window;
  // Splash screens and delayed banners come within this; longer timers are for idle visitors.
  const horizon = 3000;
  let changedAt = now();
  let watchesScroll = false;
  /** @type {Map<unknown, {due: number, run: () => void}>} */
  const timers = new Map();

  new MutationObserver(() => { changedAt = now(); })
    .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  /**
   * Calls note before each use of owner[name]. A proxy keeps the function looking native.
   * @param {any} owner
   * @param {string} name
   * @param {(args: any[]) => void} note
   */
  function tap(owner, name, note) {
    owner[name] = new Proxy(owner[name], {
      apply(target, self, args) { note(args); return Reflect.apply(target, self, args); },
    });
  }
  // A chart animates on a canvas, which no observer sees.
  tap(CanvasRenderingContext2D.prototype, "clearRect", () => { changedAt = now(); });
  tap(IntersectionObserver.prototype, "observe", () => { watchesScroll = true; });
  tap(EventTarget.prototype, "addEventListener", (args) => { watchesScroll ||= args[0] === "scroll"; });
  tap(window, "clearTimeout", (args) => timers.delete(args[0]));
  tap(window, "clearInterval", (args) => timers.delete(args[0]));
  window.setTimeout = new Proxy(later, {
    apply(target, _self, [handler, delay, ...rest]) {
      if (typeof handler !== "function" || !(delay > 0 && delay <= horizon)) {
        return Reflect.apply(target, window, [handler, delay, ...rest]);
      }
      const run = () => { timers.delete(id); handler.apply(window, rest); };
      const id = later(run, delay);
      timers.set(id, { due: now() + Number(delay), run });
      return id;
    },
  });

  // Scripts animate by the clock, so putting it forward ends a fade or a chart's
  // growth in a few frames. A step over 500 ms would be taken for a stall and ignored.
  const stride = 400, maxSkipped = 30000;
  let skipped = 0;
  for (const clock of [Date, performance]) {
    clock.now = new Proxy(clock.now, { apply: (target) => Reflect.apply(target, clock, []) + skipped });
  }
  window.requestAnimationFrame = new Proxy(onFrame, {
    apply: (target, _self, [draw]) => Reflect.apply(target, window, [(/** @type {number} */ time) => draw(time + skipped)]),
  });

  /** @param {number} ms */
  const sleep = (ms) => new NativePromise((done) => later(done, ms));
  /** @param {(done: (value: unknown) => void) => void} request asks for frames, which a hidden page never gets */
  const drawn = (request) => NativePromise.race([new NativePromise(request), sleep(500)]);
  let patience = 1500;

  Object.defineProperty(window, Symbol.for("esb.watch"), {
    value: {
      watchesScroll: () => watchesScroll || window.onscroll !== null,
      /** @param {boolean} runTimers */
      async quiet(runTimers) {
        const stillFor = 100;
        // Laying the page out is what starts its fonts and backgrounds loading.
        await drawn((done) => onFrame(() => onFrame(done)));
        const start = now();
        // On a busy machine time passes between frames, so the clock alone shows
        // neither that a page is still nor that it never will be.
        let moving = true, watched = 0;
        while (moving || document.readyState !== "complete" || now() - changedAt < stillFor || now() - start < stillFor / 2) {
          if (watched > patience || now() - start > 3 * patience) {
            if (document.readyState !== "complete") return "loading";
            patience = 300; // it never rests, so do not wait so long again
            break;
          }
          const before = changedAt, from = now();
          await NativePromise.all([sleep(20), drawn((done) => onFrame(done))]);
          watched += Math.min(now() - from, stillFor);
          moving = changedAt > before;
          if (moving && document.readyState === "complete") skipped = Math.min(skipped + stride, maxSkipped);
        }
        if (!runTimers || timers.size === 0) return "quiet";
        for (const [id, timer] of [...timers].sort((a, b) => a[1].due - b[1].due)) {
          if (!timers.has(id)) continue;
          cancel(/** @type {number} */ (id));
          try { timer.run(); } catch { /* the page's own error */ }
        }
        return "timers";
      },
    },
  });
});
