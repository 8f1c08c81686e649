package core_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// withOwnTemp gives the trial a temporary folder, by which its browsers are known.
func withOwnTemp(tr trial) string {
	dir, err := os.MkdirTemp("", "t") // t.TempDir is too long for Chromium's socket
	if err != nil {
		tr.t.Fatal(err)
	}
	tr.t.Cleanup(func() { _ = os.RemoveAll(dir) })
	tr.Env = append(tr.Env, "TMPDIR="+dir)
	return dir
}

func browsersIn(temp string) (pids []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, name := range files {
		if line, _ := os.ReadFile(name); bytes.Contains(line, []byte("--user-data-dir="+temp)) {
			pids = append(pids, filepath.Base(filepath.Dir(name)))
		}
	}
	return pids
}

func wantNoBrowser(t *testing.T, temp string) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(browsersIn(temp)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the browser processes %v outlived their parent", browsersIn(temp))
		}
	}
}

func wantWhole(t *testing.T, dir string) {
	t.Helper()
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); filepath.Ext(path) == ".json" && !json.Valid(data) {
			t.Errorf("%s is torn", path)
		}
		return nil
	})
	for _, err := range snapshot.Open(dir).Verify() {
		t.Error(err)
	}
}

func (tr trial) pages() (list []string) {
	m, _ := tr.manifest()
	for _, p := range m.Extracted {
		list = append(list, strings.Join([]string{p.URL, p.Title, p.ScreenID, p.TemplateID, p.Representative, p.RenderID[:min(len(p.RenderID), 3)]}, " "))
	}
	return list
}

func TestKillAtRandomMomentsLosesNothing(t *testing.T) {
	t.Parallel()
	const seed, kills = 7, 6
	s := harness.Serve(t, slow(shop(8)))
	flags := []string{"--own-site", "--crawl-mode", "full_site", "--resume"}
	calm := newTrial(t)
	start := time.Now()
	calm.extract(s.URL, flags...)
	whole, before := time.Since(start), len(s.Hits())

	tr, random := newTrial(t), rand.New(rand.NewPCG(seed, 0))
	temp := withOwnTemp(tr)
	for i := range kills {
		cmd := tr.Command("extract-blueprint", append([]string{s.URL, "--out-dir", "out"}, flags...)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// Early kills meet the fetching; later ones the rendering and the writing.
		time.Sleep(time.Duration(random.Float64() * float64(whole) * float64(i*i+1) / (kills * kills * 2)))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		wantNoBrowser(t, temp)
		wantWhole(t, tr.Path("out"))
	}
	tr.extract(s.URL, flags...)
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the last run did not sweep %v", left)
	}
	wantSame(t, "pages against an undisturbed run's", tr.pages(), calm.pages())
	written := tr.ledger(ledger.Request, "out")
	for _, seen := range logOf(s)[before:] {
		i := slices.Index(written, seen)
		if i < 0 {
			t.Fatalf("the ledger lacks %s", seen)
		}
		written = slices.Delete(written, i, i+1)
	}
}

func TestASignalEndsCleanly(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		rendering := make(chan struct{})
		s := harness.Serve(t, site{"/": page("Home", "<img src=/a.png>"), "/a.png": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			select {
			case rendering <- struct{}{}:
				<-r.Context().Done()
			default:
			}
		})})
		tr := newTrial(t)
		temp := withOwnTemp(tr)
		var stderr strings.Builder
		cmd := tr.Command("extract-blueprint", s.URL, "--out-dir", "out", "--own-site")
		cmd.Stderr = &stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		<-rendering
		if len(browsersIn(temp)) == 0 {
			t.Fatal("the test cannot see the browser")
		}
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
		wantFailure(t, harness.Result{Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}, 1, "interrupted", "--resume")
		wantNoBrowser(t, temp)
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("%v left %v behind", signal, left)
		}
		tr.Must("extract-blueprint", "--resume", "--out-dir", "out", "--own-site")
		tr.screenshot("desktop")
	}
}

func TestAKilledBrowserIsNamed(t *testing.T) {
	t.Parallel()
	tr := newTrial(t)
	temp := withOwnTemp(tr)
	var once sync.Once
	s := harness.Serve(t, site{"/": page("Home", "<img src=/a.png>"), "/a.png": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		once.Do(func() {
			for _, pid := range browsersIn(temp) {
				n, _ := strconv.Atoi(pid)
				_ = syscall.Kill(n, syscall.SIGKILL)
			}
		})
	})})
	wantDamage(t, tr.try(s.URL, "--own-site"), "render-failed")
	if r := tr.try(s.URL, "--own-site", "--resume"); r.Code != 0 || strings.Contains(r.Stderr, "incomplete") {
		t.Errorf("exit %d:\n%s", r.Code, r.Stderr)
	}
}

func TestAFullDiskResumes(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, shop(8))
	tr := newTrial(t)
	// A small file system, in a mount namespace that ends with the shell.
	const script = `mkdir disk && mount -t tmpfs -o size=160k tmpfs disk || exit 77
		"$@" --out-dir disk/out; code=$?; cp -r disk/out out; exit $code`
	flags := []string{"--own-site", "--no-browser", "--crawl-mode", "full_site"}
	cmd := exec.Command("unshare", append([]string{"-rm", "sh", "-c", script, "sh", harness.Bin(t, "extract-blueprint"), s.URL}, flags...)...)
	cmd.Dir, cmd.Env = tr.Dir, tr.Env
	out, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code == 77 || bytes.HasPrefix(out, []byte("unshare:")) {
		t.Skipf("this system lends no mount namespace: %s", out)
	}
	wantFailure(t, harness.Result{Stderr: string(out), Code: cmd.ProcessState.ExitCode()}, 1, "the disk is full")
	wantWhole(t, tr.Path("out"))
	if got := tr.extract(s.URL, append(flags, "--resume")...); got.Extracted != 25 || got.Requests > 24 {
		t.Errorf("the resumed run gave %+v", got)
	}
}
