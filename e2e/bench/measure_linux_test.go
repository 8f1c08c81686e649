// Package bench_test times whole commands, as their users wait for them.
package bench_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// cost is what one command took. Memory is sampled five times a second.
type cost struct {
	wall time.Duration
	// ownMB is the command's own peak resident size, and treeMB the peak
	// proportional size of it and all its children, the browser's processes too.
	ownMB, treeMB float64
}

func measure(b *testing.B, cmd *exec.Cmd) (c cost) {
	var out bytes.Buffer
	cmd.Stderr = &out
	start := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	pid := strconv.Itoa(cmd.Process.Pid)
	for tick := time.Tick(200 * time.Millisecond); ; {
		select {
		case err := <-done:
			if c.wall = time.Since(start); err != nil {
				b.Fatalf("%v: %v\n%s", cmd.Args, err, &out)
			}
			return c
		case <-tick:
			c.ownMB, c.treeMB = max(c.ownMB, megabytes(pid, "status", "VmHWM:")), max(c.treeMB, treeMegabytes(pid))
		}
	}
}

func megabytes(pid, file, key string) float64 {
	data, _ := os.ReadFile(filepath.Join("/proc", pid, file))
	_, rest, _ := strings.Cut(string(data), key)
	var kb float64
	_, _ = fmt.Sscan(rest, &kb) // a process that has just ended has none
	return kb / 1024
}

func treeMegabytes(pid string) float64 {
	sum := megabytes(pid, "smaps_rollup", "\nPss:")
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			sum += treeMegabytes(child)
		}
	}
	return sum
}
