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
		"prettier": "vite", "typescript": "vite", "react": "vite", "react-dom": "vite", "@types/better-sqlite3": "better-sqlite3",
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
	entries := append(modulesIn(p.routeTree()), "src/entry.client.tsx", "src/main.tsx", "scripts/preview.ts")
	for name, data := range available {
		if !strings.Contains(name, "/") || slices.Contains(entries, name) {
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

func modulesIn(tree []*route) (files []string) {
	for _, r := range tree {
		files = append(append(files, "src/"+r.module+".tsx"), modulesIn(r.children)...)
	}
	return files
}

// adapt takes out of the template's files what this project has no use for.
func (p *printer) adapt(files map[string][]byte) {
	replace := func(name string, pairs ...string) {
		files[name] = []byte(strings.NewReplacer(pairs...).Replace(string(files[name])))
	}
	if p.Backend.HasServer() {
		p.adaptToServer(files, replace)
	}
	if p.Routes.Document != "" {
		replace("vite.config.ts",
			"import { defineConfig }", "import { cpSync } from \"node:fs\";\nimport { defineConfig }",
			"export default", addressPlugin(p.Routes.Document)+"export default",
			"react()", "react(), keepAddress")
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
		files["react-router.config.ts"] = regexp.MustCompile(`(?s)  // Each page is written.*?\],\n`).
			ReplaceAll(files["react-router.config.ts"], []byte("  // The pages are from behind a login, so none is written as HTML.\n  ssr: false,\n"))
	}
}

const serverScripts = `    "start": "node --env-file-if-exists=.env server/main.ts",
    "test": "node --test \"server/**/*.test.ts\"",
    "owner": "node --env-file-if-exists=.env server/scripts/owner.ts",
    "db:generate": "drizzle-kit generate",
    "db:migrate": "node --env-file-if-exists=.env server/db.ts",
`

const serverSettings = `
# The server reads these from a file named .env, or from its environment.
# HOST=127.0.0.1
# PORT=3000
# DATABASE_FILE=data/app.db

# The first owner. Without a password, one is made up and shown once.
# ADMIN_EMAIL=admin@example.com
# ADMIN_PASSWORD=

# The public address. With https, the session's cookie is sent only over https.
# BETTER_AUTH_URL=https://example.com

# Another server with the same API, for the pages to call.
# VITE_API_URL=http://localhost:8080
`

// adaptToServer gives the template's files what a project with a server needs.
func (p *printer) adaptToServer(files map[string][]byte, replace func(name string, pairs ...string)) {
	replace("package.json", `    "lint":`, serverScripts+`    "lint":`)
	replace("tsconfig.json", `"scripts", `, `"scripts", "server", `)
	replace("vite.config.ts", "\nexport default", "import { api } from \"./server/scripts/dev.ts\";\n\nexport default", "tailwindcss(), ", "tailwindcss(), api(), ")
	replace(".prettierignore", "public/\n", "public/\nserver/migrations/\nsrc/api/seeds/\n")
	replace(".gitignore", "dist/\n", "dist/\n/data/\n")
	files[".env.example"] = append(files[".env.example"], serverSettings...)
	if p.Backend.HasPrivateSeeds() {
		files[".gitignore"] = append(files[".gitignore"], "\n# These records came from behind a login.\nsrc/api/seeds/\n"...)
	}
	if p.Routes.ByHash {
		p.files["server/main.ts"] = forFiles.ReplaceAll(p.files["server/main.ts"], nil)
		return
	}
	replace("scripts/publish.ts",
		`if (path === "*") return [];`, `if (path === "*" || path?.includes("/:")) return [];`,
		`!file.endsWith("StubPage.tsx")`, `!/(Stub|SignIn)Page/.test(file)`,
		`  await rm("dist/__spa-fallback.html", { force: true });`, "  // The server answers a record's route with this page, which has no content.\n"+
			"  const shell = [\"dist/__spa-fallback.html\", \"dist/index.html\"];\n  await copyFile(shell.find(existsSync)!, \"dist/app.html\");\n  await rm(shell[0], { force: true });",
		`import { mkdir, readFile, rename, rm, writeFile } from`, "import {\n  copyFile,\n  mkdir,\n  readFile,\n  rename,\n  rm,\n  writeFile,\n} from")
	if len(p.RecordPages) > 0 {
		replace("react-router.config.ts", "\nconst pages = pagesOf(routes);\n",
			"import { recordPages } from \"./src/site.ts\";\n\nconst pages = pagesOf(routes);\npages.push(...recordPages.map((path) => ({ path, listed: true })));\n")
	}
}

// forFiles matches the parts of server/main.ts that an app with hash routes, which is one file, has no use for.
var forFiles = regexp.MustCompile(`(?s)import \{ readFile \}.*?site.ts";\n|app.get\("\*".*?\n}\);\n|// A record's page.*?\n\);\n\n`)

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
