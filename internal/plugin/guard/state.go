package guard

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/plugin/guard/effects"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// touched names the state folder that w could change, or is "".
func (r *run) touched(w effects.Write) string {
	root, name, searched := strings.Cut(w.Path, "/**/")
	// By name too, for a path whose start is not known.
	for _, part := range segments(root) {
		if part == authz.StateFolder || part == verdictFolder {
			return part
		}
		if strings.HasPrefix(part, ".esb") && matches(part, authz.StateFolder) {
			return authz.StateFolder
		}
	}
	verdicts := cmp.Or(os.Getenv("ESB_VERDICT_DIR"), verdictFolder)
	if !filepath.IsAbs(verdicts) {
		verdicts = filepath.Join(r.project, verdicts)
	}
	for _, folder := range []string{r.state, verdicts} {
		for _, pair := range [][2]string{{root, filepath.ToSlash(folder)}, {followLinks(root), followLinks(folder)}} {
			written, state := segments(pair[0]), segments(pair[1])
			shared := min(len(written), len(state))
			if !slices.EqualFunc(written[:shared], state[:shared], matches) {
				continue
			}
			if len(written) >= len(state) || searched && holds(folder, name) || !searched && w.Tree && isFolder(folder) {
				return filepath.Base(folder)
			}
		}
	}
	return ""
}

// segments are in lower case, as the usual file systems of macOS and Windows ignore it.
func segments(name string) []string {
	return strings.Split(strings.TrimSuffix(strings.ToLower(name), "/"), "/")
}

// matches is a shell's match, where only a dot matches a leading dot.
func matches(pattern, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name)
	return pattern == name || ok && strings.HasPrefix(pattern, ".") == strings.HasPrefix(name, ".")
}

// holds reports whether a search for pattern would find something in folder.
func holds(folder, pattern string) bool {
	entries, _ := os.ReadDir(folder) // a folder that is not there holds nothing
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return matches(pattern, e.Name()) })
}

// followLinks resolves symbolic links in a path whose last part may not exist yet.
func followLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return filepath.ToSlash(resolved)
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
		name = filepath.Join(dir, filepath.Base(name))
	}
	return filepath.ToSlash(name)
}
