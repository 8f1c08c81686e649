// Ends running animations and measures the page.
(function measure() {
  for (const animation of document.getAnimations()) {
    try { animation.finish(); } catch { /* it has no end */ }
  }
  const root = document.scrollingElement ?? document.documentElement;
  const all = document.getElementsByTagName("*");
  let hidden = 0;
  // Only where the page itself does not scroll can a child be standing in for it.
  if (root.scrollHeight <= innerHeight + 50) {
    for (const element of all) {
      const more = element.scrollHeight - element.clientHeight;
      const large = element.clientWidth >= innerWidth / 2 && element.clientHeight >= Math.min(innerHeight / 2, 400);
      if (more > Math.max(hidden, 50) && large && element !== root && /auto|scroll/.test(getComputedStyle(element).overflowY)) hidden = more;
    }
  }
  // What a page hides beside itself, such as a closed drawer, is no part of it.
  const clipped = [document.documentElement, document.body].some((e) => e && /hidden|clip/.test(getComputedStyle(e).overflowX));
  return {
    width: Math.max(clipped ? 0 : root.scrollWidth, document.documentElement.clientWidth, 1),
    height: Math.max(root.scrollHeight, innerHeight),
    elements: all.length,
    hidden,
  };
});
