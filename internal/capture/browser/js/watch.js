// Runs in the page's own world before its scripts, and notes what they leave
// pending, so that waiting can end as soon as the page is still.
(/** @param {boolean} steady whether each load should give the same picture, however long it takes */ function watch(steady) {
  if (window !== window.top) return;
  const now = performance.now.bind(performance);
  const { setTimeout: later, clearTimeout: cancel, requestAnimationFrame: onFrame, cancelAnimationFrame: cancelFrame, addEventListener, Promise: NativePromise } = window;
  // Splash screens and delayed banners come within this; longer timers are for idle visitors.
  const horizon = 3000;
  // In a steady page a timer this long runs only when we run it, so that a slow
  // machine neither turns a carousel nor lets a request time out.
  const slow = 1000, never = 2 ** 31 - 1;
  let changedAt = now(), changes = 0;
  const noteChange = () => { changedAt = now(); changes++; };
  let watchesScroll = false, observes = false, latched = false;
  /** @type {Map<unknown, {due: number, delay: number, run: () => void}>} */
  const timers = new Map();
  /** @type {Set<string>} The slow timers that have run, by which one that sets itself again is known. */
  const spent = new Set();

  new MutationObserver(noteChange)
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
  tap(CanvasRenderingContext2D.prototype, "clearRect", noteChange);
  // React works in slices, each scheduled by a message, and changes nothing until the last.
  tap(MessagePort.prototype, "postMessage", () => { changedAt = now(); });
  tap(IntersectionObserver.prototype, "observe", () => { watchesScroll = observes = true; });
  tap(EventTarget.prototype, "addEventListener", (args) => { watchesScroll ||= args[0] === "scroll"; });
  tap(window, "clearTimeout", (args) => timers.delete(args[0]));
  tap(window, "clearInterval", (args) => timers.delete(args[0]));
  window.setTimeout = new Proxy(later, {
    apply(target, _self, [handler, wish, ...rest]) {
      const delay = Number(wish);
      if (typeof handler !== "function" || !(delay > 0) || (delay > horizon && !steady)) {
        return Reflect.apply(target, window, [handler, wish, ...rest]);
      }
      const kind = steady && delay >= 2 * slow ? `${delay} ${Function.prototype.toString.call(handler)}` : "";
      const run = () => {
        timers.delete(id);
        if (kind) spent.add(kind);
        handler.apply(window, rest);
      };
      const id = later(run, steady && delay >= slow ? never : delay);
      timers.set(id, { due: now() + delay, delay: spent.has(kind) ? Math.max(delay, horizon + 1) : delay, run });
      return id;
    },
  });
  if (steady) makeSteady();

  // ApexCharts keeps no list of its charts, and widgets.js needs one.
  /** @type {unknown[]} */
  const apexCharts = [];
  Object.defineProperty(window, "ApexCharts", {
    configurable: true,
    set(value) {
      Object.defineProperty(window, "ApexCharts", { value, configurable: true, writable: true, enumerable: true });
      if (!value?.prototype?.render) return;
      value.prototype.render = new Proxy(value.prototype.render, {
        apply(target, self, args) { apexCharts.push(self); return Reflect.apply(target, self, args); },
      });
    },
  });

  function makeSteady() {
    // A spinner would have every frame painted for as long as the gate pauses.
    addEventListener.call(window, "animationstart", ({ target }) => {
      for (const animation of target instanceof Element ? target.getAnimations({ subtree: true }) : []) {
        if (animation.effect?.getComputedTiming().endTime === Infinity) animation.pause();
      }
    }, true);
    window.setInterval = new Proxy(setInterval, {
      apply(target, _self, [handler, wish, ...rest]) {
        const delay = Number(wish);
        if (typeof handler !== "function" || !(delay >= slow)) return Reflect.apply(target, window, [handler, wish, ...rest]);
        const id = later(() => {}, never);
        // A clock or a poll gets one tick, and a carousel none.
        const timer = { due: now() + delay, delay: delay < 2 * slow ? delay : Math.max(delay, horizon + 1), run() {
          timer.delay = Math.max(delay, horizon + 1);
          handler.apply(window, rest);
        } };
        timers.set(id, timer);
        return id;
      },
    });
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
    window.IntersectionObserver = new Proxy(IntersectionObserver, {
      construct(target, [callback, options], subclass) {
        /** @type {IntersectionObserverCallback} */
        const filtered = (entries, observer) => {
          const told = latched ? entries.filter((entry) => entry.isIntersecting) : entries;
          if (told.length > 0) callback.call(observer, told, observer);
        };
        return Reflect.construct(target, [filtered, options], subclass);
      },
    });
  }

  /**
   * Runs the pending timers of up to that delay now, and reports whether there were any.
   * @param {number} reach
   */
  function runTimers(reach) {
    const due = [...timers].filter(([, timer]) => timer.delay <= reach).sort((a, b) => a[1].due - b[1].due);
    for (const [id, timer] of due) {
      if (!timers.has(id)) continue;
      cancel(/** @type {number} */ (id));
      try { timer.run(); } catch { /* the page's own error */ }
    }
    return due.length > 0;
  }

  // Scripts animate by the clock, so putting it forward ends a fade or a chart's
  // growth in a few frames. A step over 500 ms would be taken for a stall and ignored.
  const stride = 400, maxSkipped = 60000;
  let skipped = 0;
  for (const clock of [Date, performance]) {
    clock.now = new Proxy(clock.now, { apply: (target) => Reflect.apply(target, clock, []) + skipped });
  }
  // A loop of frames that has gone on for this long is slowed down while nobody waits for it.
  const longLoop = 20, idleFrameMS = 500;
  let loopLength = 0, attendedUntil = 0;
  /** @type {Map<number, {run: (time: number) => void}>} */
  const frames = new Map();
  window.requestAnimationFrame = new Proxy(onFrame, {
    apply(target, _self, [draw]) {
      if (!steady || typeof draw !== "function") return Reflect.apply(target, window, [(/** @type {number} */ time) => draw(time + skipped)]);
      const length = loopLength + 1;
      /** @param {number} time */
      const run = (time) => {
        if (!frames.delete(id)) return;
        loopLength = length;
        try { draw(time + skipped); } finally { loopLength = 0; }
      };
      const id = onFrame(run);
      frames.set(id, { run });
      if (length > longLoop && now() > attendedUntil) {
        cancelFrame(id);
        later(() => run(now()), idleFrameMS);
      }
      return id;
    },
  });
  tap(window, "cancelAnimationFrame", (args) => frames.delete(args[0]));
  for (const type of ["scroll", "click"]) {
    addEventListener.call(window, type, () => { attendedUntil = Math.max(attendedUntil, now() + idleFrameMS); }, true);
  }

  /**
   * Gives the page's animations frames that are never painted, which costs a fraction of real ones.
   * @param {number} step how far the clock moves for each
   * @returns {Promise<boolean>} whether they changed anything
   */
  async function runAhead(step) {
    const before = changes;
    skipped = Math.min(skipped + step, maxSkipped);
    for (const { run } of [...frames.values()]) {
      try { run(now()); } catch { /* the page's own error */ }
    }
    await null; // mutations are reported by now
    return changes > before;
  }

  function endCSSAnimations() {
    for (const animation of document.getAnimations()) {
      if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
      try { animation.finish(); } catch { animation.pause(); /* it has no end */ }
    }
  }

  /** @param {number} ms */
  const sleep = (ms) => new NativePromise((done) => later(done, ms));
  /** @param {(done: (value: unknown) => void) => void} request asks for frames, which a hidden page never gets */
  const drawn = (request) => NativePromise.race([new NativePromise(request), sleep(500)]);
  let patience = 1500;
  // What still moves after these many frames, some with strides and the rest of a frame's length, never ends.
  const strides = 15, burst = 5;
  let maxAhead = 60;

  Object.defineProperty(window, Symbol.for("esb.watch"), {
    value: {
      apexCharts,
      watchesScroll: () => watchesScroll || window.onscroll !== null,
      // From now on, what comes into sight is not told when it leaves.
      latch: () => (latched = observes),
      // Lets the time pass that a visitor would give a page that shows next to nothing.
      wake() {
        const seconds = 10;
        let ran = false;
        for (let tick = 0; tick < seconds; tick++) ran = runTimers(seconds * 1000) || ran;
        return ran;
      },
      /** @param {boolean} early whether to run the pending timers once the page is still */
      async quiet(early) {
        const stillFor = 100;
        if (steady) endCSSAnimations();
        // Laying the page out is what starts its fonts and backgrounds loading.
        await drawn((done) => onFrame(() => onFrame(done)));
        const start = now();
        // On a busy machine time passes between frames, so the clock alone shows
        // neither that a page is still nor that it never will be.
        let moving = true, watched = 0, ahead = 0, hurried = false;
        while (moving || document.readyState !== "complete" || now() - changedAt < stillFor || now() - start < stillFor / 2) {
          attendedUntil = now() + stillFor;
          if (ahead >= maxAhead) {
            maxAhead = strides;
            break;
          }
          if (!hurried && (watched > patience || now() - start > 3 * patience)) {
            if (document.readyState !== "complete") return "loading";
            patience = 300; // it never rests, so do not wait so long again
            break;
          }
          const before = changedAt, from = now();
          await NativePromise.all([sleep(20), drawn((done) => onFrame(done))]);
          watched += Math.min(now() - from, stillFor);
          moving = changedAt > before;
          hurried = false;
          if (!moving || document.readyState !== "complete") continue;
          if (frames.size === 0) skipped = Math.min(skipped + stride, maxSkipped);
          for (let i = 0; i < burst && frames.size > 0 && await runAhead(ahead < strides ? stride : 17); i++) [ahead, hurried] = [ahead + 1, true];
        }
        return early && runTimers(horizon) ? "timers" : "quiet";
      },
    },
  });
});
