// Waits for the page's answer to a press. The page's clock is put forward, so that a delay or
// a script's animation costs no time, and ends the same way on a busy machine as on an idle one.
(
  /**
   * @param {MutationRecord[]} records grows as the page changes
   * @param {Set<Node>} restless gains the nodes that change by themselves
   * @param {Set<Element>} touched what has changed with no record, as a checkbox does
   * @param {number[]} knownAnswers the digests of whole answers on the site's other pages
   * @returns {ReturnType<Tree.Parts["waiting"]>}
   */
  function waiting(records, restless, touched, knownAnswers) {
    // By the page's clock: its step before an answer and during one, and when a movement counts as endless.
    const waitingStepMS = 50, movingStepMS = 100, endlessMS = 1500;
    // By the real one, for what no timer announces, such as a module that is being loaded.
    const quietMS = 16, patienceMS = 60, longestMS = 1500;

    const known = new Set(knownAnswers), learnt = /** @type {number[]} */ ([]);

    const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));
    const frame = () => Promise.race([new Promise(requestAnimationFrame), pause(500)]);
    const stirs = () => records.filter((record) => !restless.has(record.target)).length + touched.size;

    /**
     * Lets time pass for the page, as browser/js/watch.js does it.
     * @param {number} ms
     * @returns {Promise<boolean>} whether the page still waits for a timer or a frame
     */
    async function hurry(ms) {
      const waits = !dispatchEvent(new CustomEvent("esb-hurry", { detail: ms, cancelable: true }));
      await null; // mutations are reported by now
      return waits;
    }

    /** Whether a framework that works in slices, as React does, has scheduled one since it was last asked. */
    const isWorking = () => !dispatchEvent(new Event("esb-working", { cancelable: true }));

    function endAnimations() {
      for (const animation of document.getAnimations()) {
        if (animation.playState === "running" && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
      }
    }

    /**
     * A number that is the same wherever the named act has made the same changes.
     * @param {string} name
     * @param {number} since an index into records
     */
    function digest(name, since) {
      const changes = records.slice(since).filter(({ target }) => !restless.has(target)).map(({ target, attributeName, addedNodes, removedNodes }, i) => (
        attributeName && target instanceof Element ? `${target.localName} ${attributeName} ${target.getAttribute(attributeName)}` : `${i} +${addedNodes.length} -${removedNodes.length}`));
      let hash = 0x811c9dc5; // FNV-1a
      for (const letter of [name, touched.size, ...new Set(changes)].join("\n")) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
      return hash;
    }

    /** Learns what changes while nothing is done. */
    async function idle() {
      const stepMS = 250, steps = 4;
      await hurry(2 * stepMS); // what was about to end is not restless
      records.length = 0;
      for (let i = 0; i < steps; i++) await hurry(stepMS);
      await pause(patienceMS);
      for (const { target } of records.splice(0)) restless.add(target);
    }

    /** @type {Tree.Watch["work"]} */
    async function work(act, { name, frames = 0, patience = 0 }) {
      const start = performance.now(), since = records.length, before = stirs(), answered = () => stirs() > before;
      let clock = 0, answeredAt = 0;
      async function runToRest() {
        for (let busy = true; busy && clock < endlessMS;) {
          const seen = stirs(), step = seen > before ? movingStepMS : waitingStepMS;
          clock += step;
          busy = (await hurry(step)) || stirs() > seen || (!answered() && clock < patience);
          if (seen === before && answered()) answeredAt = clock;
        }
      }

      dispatchEvent(new Event("esb-mark"));
      act();
      await null;
      for (let i = 0; i < frames; i++) await frame();
      await runToRest();
      // A site's pages share their menus. Where one has answered as it did in the end on another page, nothing more will come.
      if (name && known.has(digest(name, since))) {
        endAnimations();
        return answeredAt;
      }
      while (performance.now() - start < longestMS) {
        const seen = stirs();
        isWorking();
        endAnimations();
        // What follows a change of size or the end of an animation comes with real frames.
        if (answered() && records.at(-1)?.attributeName === "style") await frame().then(frame);
        else await pause(answered() || frames === 0 ? quietMS : 0);
        if (await hurry(0) || stirs() > seen) await runToRest();
        const patient = frames === 0 && !answered() && performance.now() - start < patienceMS;
        if (clock >= endlessMS || (stirs() === seen && !patient && !isWorking())) break;
      }
      if (name) learnt.push(digest(name, since));
      return answeredAt;
    }
    return { work, idle, learnt };
  }
);
