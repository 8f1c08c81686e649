package guard

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/base/terminal"
	"github.com/extract-system-blueprint/esb/internal/plugin/guard/effects"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

const verdictFolder = ".esb-verdict"

// run is an extraction under way. A nil run is none.
type run struct {
	project string
	// state is the folder of the evidence.
	state string
}

// findRun looks for a run in the project, and in the folders between it and
// cwd, since an agent may have started one after a cd. scripts/pre-fetch-guard
// makes the same test where this binary is missing.
func findRun(cwd string) *run {
	cwd, _ = filepath.Abs(cwd) // "" is the process's own folder
	project, _ := filepath.Abs(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), cwd))
	folders := []string{project}
	for dir := cwd; dir != project; dir = filepath.Dir(dir) {
		folders = append(folders, dir)
		if below, err := filepath.Rel(project, dir); err != nil || !filepath.IsLocal(below) {
			break
		}
	}
	ended := false
	for _, dir := range folders {
		if state := authz.StateDir(dir); authz.Ended(state) {
			ended = true
		} else if isFolder(state) {
			return &run{dir, state}
		}
	}
	if ended || os.Getenv("ESB_RUN") != "1" && os.Getenv("ESB_AUTHZ_DIR") == "" {
		return nil
	}
	return &run{project, authz.StateDir(project)}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// maxReason keeps a huge word of the command out of the agent's context.
const maxReason = 600

// block words an objection for the agent. Outside a run there is nothing to object to.
func (r *run) block(o effects.Objection) outcome {
	if r == nil {
		return outcome{}
	}
	return outcome{Block: terminal.Printable(fmt.Sprintf(
		"pre-fetch-guard: blocked: %.*s\ninstead: %s\nA blueprint run is active in %s. If it is over, end it from that folder: %s --end-run\n",
		maxReason, o.Reason, o.Instead, r.project, issuer()))}
}

// issuer is how the agent's shell can call authz-classify.
func issuer() string {
	if root := os.Getenv("CLAUDE_PLUGIN_ROOT"); root != "" {
		return terminal.Quote(filepath.ToSlash(root)+"/scripts") + "/authz-classify"
	}
	return "authz-classify"
}
