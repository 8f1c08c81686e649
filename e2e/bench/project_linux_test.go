package bench_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// spent is the time that commands took on the clock, and that of the processor for them and all that they started.
type spent struct{ wall, processor time.Duration }

// adoptOrphans makes this process the parent of what outlives a command, as Chromium's
// helpers do. Only then is their processor time counted.
func adoptOrphans(b *testing.B) {
	const setChildSubreaper = 36 // from linux/prctl.h
	if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0); errno != 0 {
		b.Fatal(errno)
	}
}

// childrensTime waits for all children to end, and returns the processor time of all that there have been.
func childrensTime() time.Duration {
	for {
		if _, err := syscall.Wait4(-1, nil, 0, nil); errors.Is(err, syscall.ECHILD) {
			break
		}
	}
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // it fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// timeInTurn runs the commands one after another.
func timeInTurn(b *testing.B, commands ...*exec.Cmd) spent {
	before, start := childrensTime(), time.Now()
	for _, cmd := range commands {
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %v\n%s", cmd.Args, err, out)
		}
	}
	wall := time.Since(start)
	return spent{wall, childrensTime() - before}
}

func toProject(b *testing.B, url string, flags ...string) []*exec.Cmd {
	sh := harness.NewShell(b)
	return []*exec.Cmd{
		sh.Command("extract-blueprint", append(flags, url, "--own-site", "--assets", "same-origin", "--out-dir", "out")...),
		sh.Command("blueprint-scaffold", "out", "--content", "original", "--out-dir", "project"),
	}
}

func twoScreenshots(b *testing.B, url string) *exec.Cmd {
	cmd := exec.Command("node", filepath.Join(harness.Root(), "e2e", "bench", "floor.mjs"), url)
	cmd.Dir, cmd.Env = b.TempDir(), append(os.Environ(), "ESB_BROWSER_BIN="+harness.Chromium(b))
	return cmd
}

func middle(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// rounds is how often each side runs: three times, or as ESB_BENCH_ROUNDS says.
func rounds() int {
	if n, err := strconv.Atoi(os.Getenv("ESB_BENCH_ROUNDS")); err == nil && n > 0 {
		return n
	}
	return 3
}

// againstTheFloor runs the two sides in turn, so that a machine's moods fall on both, and compares their medians.
func againstTheFloor(b *testing.B, url string) (ratio, processorRatio float64) {
	var ours, floor, oursProcessor, floorProcessor []float64
	for range rounds() {
		project := timeInTurn(b, toProject(b, url)...)
		pictures := timeInTurn(b, twoScreenshots(b, url))
		ours, oursProcessor = append(ours, project.wall.Seconds()), append(oursProcessor, project.processor.Seconds())
		floor, floorProcessor = append(floor, pictures.wall.Seconds()), append(floorProcessor, pictures.processor.Seconds())
	}
	ratio, processorRatio = middle(ours)/middle(floor), middle(oursProcessor)/middle(floorProcessor)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(middle(ours), "s")
	b.ReportMetric(middle(floor), "floor-s")
	b.ReportMetric(ratio, "ratio")
	b.ReportMetric(middle(oursProcessor), "cpu-s")
	b.ReportMetric(processorRatio, "cpu-ratio")
	return ratio, processorRatio
}

// BenchmarkURLToProject holds a front page's way to a project against two bare screenshots of it.
func BenchmarkURLToProject(b *testing.B) {
	if os.Getenv("ESB_PEER") == "" {
		b.Skip("only make bench, which cuts the network off, runs Playwright on real sites")
	}
	harness.NodeModules(b)
	adoptOrphans(b)
	var ratios, processorRatios []float64
	compare := func(b *testing.B, url string) {
		ratio, processorRatio := againstTheFloor(b, url)
		ratios, processorRatios = append(ratios, ratio), append(processorRatios, processorRatio)
	}
	for _, name := range slices.Sorted(maps.Keys(harness.WildSites(b))) {
		b.Run(name, func(b *testing.B) {
			origin, entry := harness.WildSite(b, name)
			compare(b, origin+entry)
		})
	}
	b.Run("tabler", func(b *testing.B) {
		_, url := serveSite(b, "tabler")
		compare(b, url)
	})
	if len(ratios) > 0 {
		fmt.Printf("median of %d sites: %.2f ratio, %.2f cpu-ratio\n", len(ratios), middle(ratios), middle(processorRatios))
	}
}

// BenchmarkFurtherPage is what each rendered page after the first adds to a capture, in a site whose pages all differ.
func BenchmarkFurtherPage(b *testing.B) {
	adoptOrphans(b)
	_, url := harness.RealSite(b, "sbadmin2")
	var wall, processor []float64
	for range rounds() {
		one := timeInTurn(b, toProject(b, url)[0])
		extract := toProject(b, url, "--crawl-mode", "full_site")[0]
		all := timeInTurn(b, extract)
		screens, err := os.ReadDir(filepath.Join(extract.Dir, "out", "screens"))
		if err != nil || len(screens) < 2 {
			b.Fatalf("there are %d screens: %v", len(screens), err)
		}
		further := float64(len(screens) - 1)
		wall, processor = append(wall, (all.wall-one.wall).Seconds()/further), append(processor, (all.processor-one.processor).Seconds()/further)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(middle(wall), "s/page")
	b.ReportMetric(middle(processor), "cpu-s/page")
}

// BenchmarkWholeSiteToProject takes every page of a site to a project, and weighs its code apart from its content.
func BenchmarkWholeSiteToProject(b *testing.B) {
	move := func(b *testing.B, url string) {
		commands := toProject(b, url, "--crawl-mode", "full_site")
		capture, generate := measure(b, commands[0]), measure(b, commands[1])
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(capture.wall.Seconds(), "capture-s")
		b.ReportMetric(generate.wall.Seconds(), "generate-s")
		b.ReportMetric(max(capture.treeMB, generate.treeMB), "tree-MB")
		b.ReportMetric(codeKB(b, filepath.Join(commands[1].Dir, "project", "src")), "code-KB")
	}
	b.Run("pydoc", func(b *testing.B) {
		_, url := harness.RealSite(b, "pydoc")
		move(b, url)
	})
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { move(b, harness.Serve(b, generated(n)).URL) })
	}
}

// codeKB is the size of the TypeScript in a folder.
func codeKB(b *testing.B, dir string) (size float64) {
	err := filepath.Walk(dir, func(file string, info os.FileInfo, err error) error {
		if err == nil && strings.HasPrefix(filepath.Ext(file), ".ts") {
			size += float64(info.Size()) / 1024
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return size
}
