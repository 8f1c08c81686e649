package react

import (
	"maps"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// adaptToVite takes out of the template's files what this project has no use for.
func (p *printer) adaptToVite(files templateFiles) {
	if p.Backend.HasServer() {
		p.mountInVite(files)
	}
	if p.Facts.Origin == "" && p.hasCanonical() {
		files.replace("src/components/ui/Head.tsx", `{site.origin && <link rel="canonical" href={url} />}`, `<link rel="canonical" href={url} />`,
			`{site.origin && <meta property="og:url" content={url} />}`, `<meta property="og:url" content={url} />`)
	}
	if p.Routes.Document != "" {
		files.replace("vite.config.ts",
			"import { defineConfig }", "import { cpSync } from \"node:fs\";\nimport { defineConfig }",
			"export default", addressPlugin(p.Routes.Document)+"export default",
			"react()", "react(), keepAddress")
	}
	if p.Routes.ByHash && p.hasMovedRoutes() {
		files.replace("src/main.tsx", "import \"./theme.css\";\n", "import { redirects } from \"~/site\";\nimport \"./theme.css\";\n\n"+
			"const moved = redirects[location.hash.slice(1)];\nif (moved) location.replace(`#${moved}`);\n")
	}
	if p.Routes.ByHash {
		files.replace("package.json", "react-router dev", "vite", "react-router build", "vite build", " --config scripts/preview.ts", "")
		files.replace(".prettierignore", "public/\n", "public/\nindex.html\n")
		return
	}
	if p.files["src/content/collections.ts"] == nil {
		files.replace("vite.config.ts", "import { markdown } from \"./scripts/markdown.ts\";\n", "", " markdown(),", "")
	}
	if !p.HasPhotos {
		files.replace("scripts/publish.ts", "import { shrinkPictures } from \"./pictures.ts\";\n", "", "  await shrinkPictures(\"dist\");\n", "")
	}
	files["scripts/pictureWidths.ts"] = p.pictureWidths()
	if p.Private {
		files["react-router.config.ts"] = regexp.MustCompile(`(?s)  // Each page is written.*?\],\n`).
			ReplaceAll(files["react-router.config.ts"], []byte("  // The pages are from behind a login, so none is written as HTML.\n  ssr: false,\n"))
	}
}

func (p *printer) pictureWidths() []byte {
	f, widths := &tsx.File{}, tsx.Object{}
	for _, address := range slices.Sorted(maps.Keys(p.PictureWidths)) {
		widths = append(widths, tsx.Property{Key: address, Value: tsx.Number(p.PictureWidths[address])})
	}
	f.Const("export const pictureWidths", tsx.Code("Record<string, number>"), widths)
	f.Comment("Large files, and the width that is sharp wherever a page shows them.")
	return f.Bytes()
}

// mountInVite runs the server beside the pages, and leaves it the routes that take an id.
func (p *printer) mountInVite(files templateFiles) {
	files.replace("vite.config.ts", "\nexport default", "import { api } from \"./server/scripts/dev.ts\";\n\nexport default", "tailwindcss(), ", "tailwindcss(), api(), ")
	if p.Routes.ByHash {
		p.files["server/main.ts"] = forFiles.ReplaceAll(p.files["server/main.ts"], nil)
		return
	}
	files.replace("scripts/publish.ts",
		`if (path === "*") return [];`, `if (path === "*" || path?.includes("/:")) return [];`,
		`!file.endsWith("StubPage.tsx")`, `!/(Stub|SignIn)Page/.test(file)`,
		`  await rm("dist/__spa-fallback.html", { force: true });`, "  // The server answers a record's route with this page, which has no content.\n"+
			"  const shell = [\"dist/__spa-fallback.html\", \"dist/index.html\"];\n  await copyFile(shell.find(existsSync)!, \"dist/app.html\");\n  await rm(shell[0], { force: true });",
		`{ readFile, `, `{ copyFile, readFile, `)
	if len(p.RecordPages) > 0 {
		files.replace("react-router.config.ts", "\nconst pages = pagesOf(routes);\n",
			"import { recordPages } from \"./src/site.ts\";\n\nconst pages = pagesOf(routes);\npages.push(...recordPages.map((path) => ({ path, listed: true })));\n")
	}
}

// forFiles matches the parts of server/main.ts that an app with hash routes, which is one file, has no use for.
var forFiles = regexp.MustCompile(`(?s)import \{ readFile \}.*?site.ts";\n|app.get\("\*".*?\n}\);\n|// A record's page.*?\n\);\n\n`)

// addressPlugin is the Vite plugin that copies the page of an app with hash routes to its old address.
func addressPlugin(document string) string {
	return "// The app also answers at its old address.\nconst copy = " + tsx.Quote("dist"+document) + ";\n" +
		"const keepAddress = {\n  name: \"keep-address\",\n  writeBundle: () => cpSync(\"dist/index.html\", copy),\n};\n\n"
}
