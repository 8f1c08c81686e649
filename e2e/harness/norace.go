//go:build !race

package harness

// Race is true under the race detector, which then watches the binaries too.
const Race = false
