// Ends running animations and measures the page.
(
  /** @param {StepKit} kit */
  function measure(kit) {
    kit.endAnimations();
    const root = document.scrollingElement ?? document.documentElement;
    // What a page hides beside itself, such as a closed drawer, is no part of it.
    const clipped = [document.documentElement, document.body].some((e) => e && /hidden|clip/.test(getComputedStyle(e).overflowX));
    return {
      size: {
        width: Math.max(clipped ? 0 : root.scrollWidth, document.documentElement.clientWidth, 1),
        height: Math.max(root.scrollHeight, innerHeight),
        elements: document.getElementsByTagName("*").length,
      },
      altered: kit.altered(),
    };
  }
);
