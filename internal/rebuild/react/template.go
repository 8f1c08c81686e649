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
)

// Template holds the files that are the same in every project: those of "common", and
// of "site", "hash" for an app with hash routes, or "next". A name's first "_" stands for a dot.
//
//go:embed all:template
var Template embed.FS

var (
	imported   = regexp.MustCompile(`(?m)(?:from|^import|^@import) "([^"]+)"`)
	dependency = regexp.MustCompile(`^    "([^"]+)": "\d`)
	// unimported are the packages that a project needs though no file of it imports them, each with one that it does import.
	unimported = map[string]string{
		"@react-router/node": "@react-router/dev", "isbot": "@react-router/dev", "react-is": "recharts", "@tailwindcss/postcss": "next", "@types/better-sqlite3": "better-sqlite3",
	}
)

// templateFiles are by their paths in a project.
type templateFiles map[string][]byte

func (files templateFiles) replace(name string, pairs ...string) {
	if files[name] != nil {
		files[name] = []byte(strings.NewReplacer(pairs...).Replace(string(files[name])))
	}
}

// addTemplate adds the template's own files, of the rest those that something imports, and the packages that all these need.
func (p *printer) addTemplate() {
	available, own := templateFiles{}, "template/site"
	if p.Framework == Next {
		own = "template/next"
	} else if p.byHash() {
		own = "template/hash"
	}
	for _, root := range []string{"template/common", own} {
		_ = fs.WalkDir(Template, root, func(name string, entry fs.DirEntry, _ error) error { // it is embedded
			if !entry.IsDir() {
				available[strings.TrimSuffix(strings.Replace(name[len(root):], "/_", "/.", 1)[1:], ".txt")], _ = Template.ReadFile(name)
			}
			return nil
		})
	}
	if p.Backend.HasServer() {
		p.adaptToServer(available)
	}
	var entries []string
	if p.Framework == Next {
		entries = p.adaptToNext(available)
	} else {
		p.adaptToVite(available)
		entries = append(modulesIn(p.routeTree()), "src/entry.client.tsx", "src/main.tsx", "scripts/preview.ts")
	}
	for name, data := range available {
		if !strings.Contains(name, "/") || slices.Contains(entries, name) {
			p.files[name] = data
		}
	}
	packages := map[string]bool{}
	for name := range strings.FieldsSeq("react react-dom @types/node @types/react @types/react-dom prettier typescript") {
		packages[name] = true
	}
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

const mailSettings = `
# With both set, each message of a form is also mailed. NOTIFY_FROM is the sender.
# SMTP_URL=smtps://user:password@smtp.example.com
# NOTIFY_TO=owner@example.com
`

// adaptToServer gives the template's files what a project with a server needs.
func (p *printer) adaptToServer(files templateFiles) {
	files.replace("package.json", `    "lint":`, serverScripts+`    "lint":`)
	files.replace("tsconfig.json", `"scripts", `, `"scripts", "server", `)
	files.replace(".prettierignore", "public/\n", "public/\nserver/migrations/\nsrc/api/seeds/\n")
	files.replace(".gitignore", "dist/\n", "dist/\n/data/\n")
	files[".env.example"] = append(files[".env.example"], serverSettings...)
	if p.files["server/inbox.ts"] != nil {
		files[".env.example"] = append(files[".env.example"], mailSettings...)
	}
	if p.Backend.HasPrivateSeeds() {
		files[".gitignore"] = append(files[".gitignore"], "\n# These records came from behind a login.\nsrc/api/seeds/\n"...)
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
