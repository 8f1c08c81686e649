package react

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	viteScripts = regexp.MustCompile(`(?s)    "dev":.*?"preview":[^\n]*\n`)
	// runsInBrowser matches a file with state, a handler or a context.
	runsInBrowser = regexp.MustCompile(`\buse[A-Z]\w*\(|\bon[A-Z]\w+=|"radix-ui"|"recharts"|<ActionButton|<LoginForm`)
	nextWords     = strings.NewReplacer("import.meta.env.VITE_", "process.env.NEXT_PUBLIC_", "VITE_", "NEXT_PUBLIC_", `"~/pages/`, `"~/screens/`)
)

// adaptToNext turns the template's files into those of a Next.js project, and returns the ones that no other imports.
func (p *printer) adaptToNext(files templateFiles) (entries []string) {
	scripts := "    \"dev\": \"next dev --hostname 127.0.0.1\",\n    \"build\": \"next build && node scripts/publish.ts\",\n"
	entries = []string{"src/instrumentation-client.ts", "src/app/sitemap.ts", "scripts/publish.ts"}
	if p.Backend.HasServer() {
		scripts = "    \"dev\": \"node --env-file-if-exists=.env server/main.ts --dev\",\n    \"build\": \"next build\",\n"
		entries = entries[:2]
		files["next.config.ts"], p.files["server/main.ts"] = files["server/next.config.ts"], files["server/main.ts"]
		delete(p.files, "server/scripts/dev.ts")
	}
	if bytes.Contains(p.files["src/app/pages.tsx"], []byte("content:")) {
		entries = append(entries, "src/app/[...path]/page.tsx")
	}
	files["package.json"] = viteScripts.ReplaceAllLiteral(files["package.json"], []byte(scripts))
	if p.Facts.Origin == "" && p.hasCanonical() {
		files.replace("src/lib/describePage.ts", "site.origin ? site.origin + page.path : undefined", "site.origin + page.path")
	}
	files.replace(".gitignore", "build/\n.react-router/\n", ".next/\nnext-env.d.ts\n")
	files.replace("eslint.config.js", `"build", "public", ".react-router"`, `"public", ".next", "next-env.d.ts"`)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := nextWords.Replace(string(files[name]))
		if path.Dir(name) == "src/layouts" {
			text = strings.NewReplacer(`import { Outlet } from "react-router";`, `import type { ReactNode } from "react";`,
				"Layout()", "Layout({ children }: { children: ReactNode })", "<Outlet />", "{children}").Replace(text)
		}
		if path.Ext(name) == ".tsx" && runsInBrowser.MatchString(text) {
			text = `"` + useClient + "\";\n\n" + text
		}
		delete(files, name)
		files[screenOf(name)] = []byte(text)
	}
	if request := "src/api/request.ts"; p.files[request] != nil {
		p.files[request] = []byte(nextWords.Replace(string(p.files[request])))
	}
	return entries
}
