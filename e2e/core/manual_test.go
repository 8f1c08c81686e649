package core_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// manual holds the binaries that each page of docs/ describes.
var manual = map[string][]string{
	"commands.md": {"extract-blueprint", "authz-classify", "fetch-snapshot", "browser-render"},
	"output.md":   {"doc-emit"},
	"checks.md":   {"mermaid-validate", "validate-anchor", "blueprint-verdict"},
	"plugin.md":   {"pre-fetch-guard"},
	"recon.md":    {"site-recon"},
	"forms.md":    {"form-actions"},
	"scaffold.md": {"blueprint-scaffold"},
	"compare.md":  {"blueprint-compare"},
}

var subcommands = map[string][]string{"form-actions": {"extract", "plan", "check", "run"}}

var (
	flagName   = regexp.MustCompile(`--[a-z][a-z-]*[a-z]\b`)
	flagInHelp = regexp.MustCompile(`(?m)^\s+(--[a-z-]+)`)
	flagCell   = regexp.MustCompile("(?m)^\\| *`--[^|]*")
)

func flagsOf(tr trial, binary string) (flags []string) {
	help := tr.Must(binary, "--help").Stdout
	if !strings.Contains(help, "Example") || tr.Must(binary, "--version").Stdout == "" {
		tr.t.Errorf("%s lacks an example or a version", binary)
	}
	for _, sub := range subcommands[binary] {
		help += tr.Must(binary, sub, "--help").Stdout
	}
	for _, m := range flagInHelp.FindAllStringSubmatch(help, -1) {
		flags = append(flags, m[1])
	}
	return flags
}

func readDocs(t *testing.T) map[string]string {
	readmes, _ := filepath.Glob(filepath.Join(harness.Root(), "README*.md"))
	pages, _ := filepath.Glob(filepath.Join(harness.Root(), "docs", "*.md"))
	texts := map[string]string{}
	for _, path := range append(readmes, pages...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(data), "\\\n", " ")
	}
	return texts
}

func TestTheManualNamesTheFlagsThatHelpDoes(t *testing.T) {
	t.Parallel()
	tr, docs, flags := newTrial(t), readDocs(t), map[string][]string{}
	for page, binaries := range manual {
		documented := flagName.FindAllString(docs[filepath.Join(harness.Root(), "docs", page)], -1)
		for _, binary := range binaries {
			flags[binary] = flagsOf(tr, binary)
			for _, flag := range flags[binary] {
				if flag != "--help" && flag != "--version" && !slices.Contains(documented, flag) {
					t.Errorf("docs/%s lacks %s %s", page, binary, flag)
				}
			}
		}
	}
	if mains, _ := filepath.Glob(filepath.Join(harness.Root(), "*", "main.go")); len(mains) != len(flags) {
		t.Errorf("the manual covers %d of %d binaries", len(flags), len(mains))
	}

	all := slices.Concat(slices.Collect(maps.Values(flags))...)
	command := regexp.MustCompile("(" + strings.Join(slices.Sorted(maps.Keys(flags)), "|") + ")( [^`|;&)\n]*)")
	for path, text := range docs {
		for _, flag := range flagName.FindAllString(strings.Join(flagCell.FindAllString(text, -1), " "), -1) {
			if !slices.Contains(all, flag) {
				t.Errorf("%s describes %s, which no binary has", path, flag)
			}
		}
		for _, m := range command.FindAllStringSubmatch(text, -1) {
			for _, flag := range flagName.FindAllString(m[2], -1) {
				if !slices.Contains(flags[m[1]], flag) {
					t.Errorf("%s gives %s the flag %s, which it lacks", path, m[1], flag)
				}
			}
		}
	}
}

func TestTheManualsLinksLeadToFiles(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\]\(([\w./-]+)[#)]`)
	for path, text := range readDocs(t) {
		for _, m := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), m[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
