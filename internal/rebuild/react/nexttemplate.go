package react

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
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
		route := "src/app/[...path]/page.tsx"
		if slices.ContainsFunc(p.Pages, hasRootEntry) || slices.Contains(p.Routes.Stubs, "/") {
			route = "src/app/[[...path]]/page.tsx"
			files[route] = []byte(strings.NewReplacer("{ path: string[] }", "{ path?: string[] }", `.path.join("/")}`, `.path?.join("/") ?? ""}`).Replace(string(files["src/app/[...path]/page.tsx"])))
		}
		entries = append(entries, route)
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
				"export default", "type Props = { children: ReactNode };\n\nexport default", "Layout()", "Layout({ children }: Props)", "<Outlet />", "{children}").Replace(text)
		}
		text = strings.NewReplacer("<main>\n        {children}\n      </main>", "<main>{children}</main>",
			"(\n    <LoggedIn>\n      {children}\n    </LoggedIn>\n  )", "<LoggedIn>{children}</LoggedIn>").Replace(text)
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

func hasRootEntry(page *view.Page) bool {
	return slices.ContainsFunc(entriesOf(page), func(entry *view.Entry) bool { return entry.Source.Path == "/" })
}
