package browser

// WatchesScroll reports whether the page's scripts listen for scrolling, or for what comes into sight.
func (t *Tab) WatchesScroll() (bool, error) { return t.askWatch("watchesScroll") }

// AsksForScheme reports whether the page's scripts have asked which colour scheme the visitor prefers.
func (t *Tab) AsksForScheme() (bool, error) { return t.askWatch("asksForScheme") }

// Latch stops telling the page of what leaves the window. It reports whether the page had asked to be told.
func (t *Tab) Latch() (bool, error) { return t.askWatch("latch") }

// Wake runs the page's timers of the next ten seconds, and reports whether there were any.
func (t *Tab) Wake() (bool, error) { return t.askWatch("wake") }

// askWatch calls a method of js/watch.js, which Chromium's own error pages lack.
func (t *Tab) askWatch(method string) (bool, error) {
	return EvalInPage[bool](t, `((method) => window[Symbol.for("esb.watch")]?.[method]())`, method)
}
