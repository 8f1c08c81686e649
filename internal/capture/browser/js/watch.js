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
  let changedAt = now(), changes = 0, timersRun = 0;
  const noteChange = () => { changedAt = now(); changes++; };
  let watchesScroll = false, observes = false, latched = false, asksForScheme = false, posted = false;
  /** @typedef {{due: number, delay: number, draws?: boolean, run: () => void}} Timer with draws, it is the next step of an animation */
  /** @type {Map<unknown, Timer>} */
  const timers = new Map();
  /** @type {Map<unknown, Timer>} The intervals that are not slow, in a steady page. */
  const tickers = new Map();
  /** @type {Set<string>} The slow timers that have run, by which one that sets itself again is known. */
  const spent = new Set();

  const mutations = new MutationObserver(noteChange);
  mutations.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  /** @type {Timer[] | null} Those that the running handler has set. */
  let setByHandler = null;
  /**
   * Runs a timer's handler. If that changes the page, the quick timers that go on from it are steps of an animation, such as a counter.
   * @param {() => void} handler
   * @param {Timer[]} again the interval that it belongs to
   */
  function runHandler(handler, ...again) {
    const longestStep = 200, next = (setByHandler = again);
    for (const timer of next) timer.draws = false;
    try { handler(); } finally { setByHandler = null; }
    if (mutations.takeRecords().length === 0) return;
    noteChange();
    for (const timer of next) timer.draws = steady && timer.delay > 0 && timer.delay <= longestStep;
  }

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
  tap(MessagePort.prototype, "postMessage", () => { changedAt = now(); posted = true; });
  tap(IntersectionObserver.prototype, "observe", () => { watchesScroll = observes = true; });
  tap(EventTarget.prototype, "addEventListener", (args) => { watchesScroll ||= args[0] === "scroll"; });
  tap(window, "matchMedia", (args) => { asksForScheme ||= String(args[0]).includes("color-scheme"); });
  for (const name of ["clearTimeout", "clearInterval"]) tap(window, name, ([id]) => timers.delete(id) || tickers.delete(id));
  window.setTimeout = new Proxy(later, {
    apply(target, _self, [handler, wish, ...rest]) {
      const delay = Math.max(Number(wish) || 0, 0);
      if (typeof handler !== "function" || (delay > horizon && !steady)) {
        return Reflect.apply(target, window, [handler, wish, ...rest]);
      }
      const kind = steady && delay >= 2 * slow ? `${delay} ${Function.prototype.toString.call(handler)}` : "";
      const run = () => {
        timers.delete(id);
        if (delay > 0) timersRun++;
        if (kind) spent.add(kind);
        runHandler(() => handler.apply(window, rest));
      };
      const id = later(run, steady && delay >= slow ? never : delay);
      const timer = { due: now() + delay, delay: spent.has(kind) ? Math.max(delay, horizon + 1) : delay, run };
      timers.set(id, timer);
      setByHandler?.push(timer);
      return id;
    },
  });
  if (steady) makeSteady();

  function makeSteady() {
    window.setInterval = new Proxy(setInterval, {
      apply(target, _self, [handler, wish, ...rest]) {
        const delay = Number(wish);
        if (typeof handler !== "function") return Reflect.apply(target, window, [handler, wish, ...rest]);
        if (!(delay >= slow)) {
          /** @type {Timer} */
          const ticker = { due: now() + (delay || 1), delay: delay || 1, run() {
            ticker.due = now() + ticker.delay;
            runHandler(() => handler.apply(window, rest), ticker);
          } };
          const id = Reflect.apply(target, window, [ticker.run, wish]);
          tickers.set(id, ticker);
          return id;
        }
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
    const due = [...timers].filter(([, timer]) => timer.delay > 0 && timer.delay <= reach).sort((a, b) => a[1].due - b[1].due);
    due.forEach(runEarly);
    return due.length > 0;
  }

  /** @param {[unknown, Timer]} entry of timers or tickers, which may have been cleared meanwhile */
  function runEarly([id, timer]) {
    if (timers.has(id)) cancel(/** @type {number} */ (id));
    else if (!tickers.has(id)) return;
    try { timer.run(); } catch { /* the page's own error */ }
  }
  const drawingTimers = () => [...timers, ...tickers].filter(([, { draws }]) => draws);

  // Scripts animate by the clock, so putting it forward ends a fade or a chart's
  // growth in a few frames. A step over 500 ms would be taken for a stall and ignored.
  const stride = 400, frameMS = 17, maxSkipped = 60000;
  let skipped = 0;
  const skip = (/** @type {number} */ ms) => { skipped += skipped < maxSkipped ? ms : 0; };
  for (const clock of [Date, performance]) {
    clock.now = new Proxy(clock.now, { apply: (target) => Reflect.apply(target, clock, []) + skipped });
  }
  if (steady) { // jQuery 1 reads the clock this way
    window.Date = Date.prototype.constructor = new Proxy(Date, {
      construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [target.now()], subclass),
    });
  }
  // A loop of frames that has gone on for this long is slowed down while nobody waits for it.
  const longLoop = 20, idleFrameMS = 500;
  let loopLength = 0, attendedUntil = 0, awaited = false;
  /** @type {Map<number, {length: number, run: (time: number) => void}>} */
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
      frames.set(id, { length, run });
      if (length > longLoop && !awaited && now() > attendedUntil) {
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
    skip(step);
    runFrames();
    for (let left = step, next; left > 0 && (next = drawingTimers()).length > 0; left -= Math.max(frameMS, ...next.map(([, { delay }]) => delay))) {
      next.forEach(runEarly);
    }
    await null; // mutations are reported by now
    return changes > before;
  }

  /** Runs frames until one changes the page, since a loop that keeps to 30 or 20 a second lets some pass. */
  const runToNextDrawing = async () => await runAhead(frameMS) || await runAhead(frameMS) || runAhead(frameMS);

  /** Whether a script draws again and again, in frames or by timers. */
  const animates = () => frames.size > 0 || drawingTimers().length > 0;

  function runFrames() {
    for (const { run } of [...frames.values()]) {
      try { run(now()); } catch { /* the page's own error */ }
    }
  }

  // Our other scripts run in a world of their own, and reach this one by events. With "esb-hurry", as
  // many milliseconds as the event's detail pass at once, for all but the slow timers. The event is
  // cancelled if the page then still waits for something that it began after the last "esb-mark".
  let earlier = new Set();
  addEventListener.call(window, "esb-mark", () => { earlier = new Set(timers.keys()); });
  addEventListener.call(window, "esb-hurry", (event) => {
    const step = Number(/** @type {CustomEvent} */ (event).detail), quick = [...timers, ...tickers].filter(([, timer]) => timer.delay < slow);
    skipped += step;
    for (const [, timer] of quick) timer.due -= step;
    quick.filter(([, { due }]) => due <= now()).sort((a, b) => a[1].due - b[1].due).forEach(runEarly);
    runFrames();
    const youngLoop = 3; // many wait for two frames before they begin
    const waits = [...timers].some(([id, timer]) => timer.delay < slow && !earlier.has(id)) || [...frames.values()].some(({ length }) => length <= youngLoop);
    if (waits) event.preventDefault();
  });
  // "esb-working" is cancelled if the page has scheduled a slice of work since the last one.
  addEventListener.call(window, "esb-working", (event) => {
    if (posted) event.preventDefault();
    posted = false;
  });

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

  /**
   * @param {boolean} early whether to run the pending timers once the page is still
   * @returns {Promise<string>} "quiet", "loading", or "timers" if those have given it more to do
   */
  async function untilStill(early) {
    const stillFor = 100;
    if (steady) endCSSAnimations();
    // Laying the page out is what starts its fonts and backgrounds loading.
    await drawn((done) => onFrame(() => onFrame(done)));
    const start = now();
    let timersRunBefore = timersRun, cutShort = false;
    // On a busy machine time passes between frames, so the clock alone shows
    // neither that a page is still nor that it never will be.
    let moving = true, watched = 0, ahead = 0, hurried = false;
    while (moving || document.readyState !== "complete" || now() - changedAt < stillFor || now() - start < stillFor / 2) {
      if (ahead >= maxAhead) {
        maxAhead = strides;
        // Beside a loop without end, an intro that a timer has begun since still needs its strides.
        cutShort = timersRun > timersRunBefore;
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
      moving = changedAt > before || drawingTimers().length > 0;
      hurried = false;
      if (!moving || document.readyState !== "complete") continue;
      if (ahead === 0) timersRunBefore = timersRun;
      if (!animates()) skip(stride);
      for (let i = 0; i < burst && animates() && await (ahead < strides ? runAhead(stride) : runToNextDrawing()); i++) [ahead, hurried] = [ahead + 1, true];
    }
    return early && (runTimers(horizon) || cutShort) ? "timers" : "quiet";
  }

  Object.defineProperty(window, Symbol.for("esb.watch"), {
    value: {
      watchesScroll: () => watchesScroll || window.onscroll !== null,
      asksForScheme: () => asksForScheme,
      // From now on, what comes into sight is not told when it leaves.
      latch: () => (latched = observes),
      // Lets the time pass that a visitor would give a page that shows next to nothing.
      wake() {
        const seconds = 10;
        let ran = false;
        for (let tick = 0; tick < seconds; tick++) ran = runTimers(seconds * 1000) || ran;
        return ran;
      },
      /** @param {boolean} early */
      async quiet(early) {
        awaited = true;
        runFrames(); // a loop that was slowed down would pass for one that has ended
        try {
          return await untilStill(early);
        } finally {
          awaited = false;
        }
      },
    },
  });
});
