package react

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Template holds the files that are the same in every project: those of "common", and
// of "site" or, for an app with hash routes, "hash". A name's first "_" stands for a dot.
//
//go:embed all:template
var Template embed.FS

var (
	imported   = regexp.MustCompile(`(?m)(?:from|^import|^@import) "([^"]+)"`)
	dependency = regexp.MustCompile(`^    "([^"]+)": "\d`)
	// unimported are the packages that a project needs though no file of it imports them, each with one that it does import.
	unimported = map[string]string{
		"@react-router/node": "@react-router/dev", "isbot": "@react-router/dev", "react-is": "recharts", "@types/node": "vite", "@types/react": "vite", "@types/react-dom": "vite",
		"prettier": "vite", "typescript": "vite", "react": "vite", "react-dom": "vite",
	}
)

// addTemplate adds the template's own files, of the rest those that something imports, and the packages that all these need.
func (p *printer) addTemplate() {
	available := map[string][]byte{}
	for _, root := range []string{"template/common", map[bool]string{true: "template/hash", false: "template/site"}[p.Routes.ByHash]} {
		_ = fs.WalkDir(Template, root, func(name string, entry fs.DirEntry, _ error) error { // it is embedded
			if !entry.IsDir() {
				available[strings.TrimSuffix(strings.Replace(name[len(root):], "/_", "/.", 1)[1:], ".txt")], _ = Template.ReadFile(name)
			}
			return nil
		})
	}
	p.adapt(available)
	for name, data := range available {
		isEntry := slices.Contains([]string{"src/entry.client.tsx", "src/main.tsx", "scripts/preview.ts", "src/pages/NotFoundPage.tsx"}, name)
		if !strings.Contains(name, "/") || isEntry || (name == "src/pages/StubPage.tsx" && len(p.Routes.Stubs) > 0) {
			p.files[name] = data
		}
	}
	packages := map[string]bool{}
	for todo := slices.Sorted(maps.Keys(p.files)); len(todo) > 0; todo = todo[1:] {
		if path.Ext(todo[0]) == ".md" {
			continue
		}
		for _, found := range imported.FindAllSubmatch(p.files[todo[0]], -1) {
			target := string(found[1])
			steps := strings.SplitN(target, "/", 3)
			packages[strings.Join(steps[:min(len(steps), 1+strings.Count(steps[0], "@"))], "/")] = true
			stem := path.Join(path.Dir(todo[0]), target)
			if rest, isAliased := strings.CutPrefix(target, "~/"); isAliased {
				stem = "src/" + rest
			}
			for _, name := range []string{stem, stem + ".ts", stem + ".tsx"} {
				if available[name] != nil && p.files[name] == nil {
					p.files[name], todo = available[name], append(todo, name)
				}
			}
		}
	}
	p.files["package.json"] = withOnly(p.files["package.json"], packages)
}

// adapt takes out of the template's files what this project has no use for.
func (p *printer) adapt(files map[string][]byte) {
	replace := func(name string, pairs ...string) {
		files[name] = []byte(strings.NewReplacer(pairs...).Replace(string(files[name])))
	}
	if p.Routes.Document != "" {
		replace("vite.config.ts",
			"import { defineConfig }", "import { cpSync } from \"node:fs\";\nimport { defineConfig }",
			"export default", addressPlugin(p.Routes.Document)+"export default",
			"react()]", "react(), keepAddress]")
	}
	if p.Routes.ByHash {
		replace("package.json", "react-router dev", "vite", "react-router build", "vite build", " --config scripts/preview.ts", "")
		replace(".prettierignore", "public/\n", "public/\nindex.html\n")
		return
	}
	if p.files["src/content/collections.ts"] == nil {
		replace("vite.config.ts", "import { markdown } from \"./scripts/markdown.ts\";\n", "", " markdown(),", "")
	}
	if !p.HasPhotos {
		replace("scripts/publish.ts", "import { shrinkPictures } from \"./pictures.ts\";\n", "", "  await shrinkPictures(\"dist\");\n", "")
	}
	if p.Private {
		files["react-router.config.ts"] = regexp.MustCompile(`(?s)  // There is no server.*?\],\n`).
			ReplaceAll(files["react-router.config.ts"], []byte("  // The pages are from behind a login, so none is written as HTML.\n  ssr: false,\n"))
	}
}

// withOnly takes the unused packages out of package.json.
func withOnly(manifest []byte, packages map[string]bool) []byte {
	var kept []byte
	for line := range bytes.Lines(manifest) {
		if found := dependency.FindSubmatch(line); found == nil || packages[string(found[1])] || packages[unimported[string(found[1])]] {
			kept = append(kept, line...)
		}
	}
	return bytes.ReplaceAll(kept, []byte(",\n  }"), []byte("\n  }"))
}

// addressPlugin is the Vite plugin that copies the page of an app with hash routes to its old address.
func addressPlugin(document string) string {
	return "// The app also answers at its old address.\nconst copy = " + tsx.Quote("dist"+document) + ";\n" +
		"const keepAddress = {\n  name: \"keep-address\",\n  writeBundle: () => cpSync(\"dist/index.html\", copy),\n};\n\n"
}
