package scaffold

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"text/template"

	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

//go:embed template
var templateFiles embed.FS

// always are the files of every project, by their names in it and in the template.
var always = map[string]string{
	"package.json": "package.json", "tsconfig.json": "tsconfig.json", "vite.config.ts": "vite.config.ts", ".gitignore": "gitignore", "src/main.tsx": "src/main.tsx",
}

var (
	relativeImport = regexp.MustCompile(`(?m)^(?:import .*|\}) from "(\.[^"]+)";$`)
	lucideLine     = regexp.MustCompile(`(?m)^ *"lucide-react".*\n`)
	languageTag    = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$`)
	viewportWidth  = regexp.MustCompile(`(?i)\bwidth\s*=\s*(\d{3,4})\b`)
)

// addTemplate adds the files that do not come from the site: of the primitives, those that something imports.
func (g *generator) addTemplate() error {
	for name, source := range always {
		g.Files[name], _ = templateFiles.ReadFile("template/" + source) // it is embedded
	}
	if g.site.Original {
		g.Files["package.json"] = lucideLine.ReplaceAll(g.Files["package.json"], nil)
	}
	if err := g.addFilled(); err != nil {
		return err
	}
	reached := map[string]bool{}
	g.reach("src/main", reached)
	for name := range g.Files {
		if strings.HasPrefix(name, "src/components/") && !reached[name] {
			delete(g.Files, name)
		} else if strings.HasPrefix(name, "src/components/") && path.Ext(name) == ".tsx" {
			g.Components++
		}
	}
	return nil
}

// reach follows a module's imports, and takes from the template what the project lacks.
func (g *generator) reach(module string, reached map[string]bool) {
	folders := []string{"template/"}
	if g.site.Original {
		folders = []string{"template/original/", "template/"}
	}
	for _, name := range []string{module + ".tsx", module + ".ts"} {
		for _, folder := range folders {
			if data, err := fs.ReadFile(templateFiles, folder+name); err == nil && g.Files[name] == nil {
				g.Files[name] = data
			}
		}
		if reached[name] || g.Files[name] == nil {
			continue
		}
		reached[name] = true
		for _, groups := range relativeImport.FindAllSubmatch(g.Files[name], -1) {
			g.reach(path.Join(path.Dir(name), string(groups[1])), reached)
		}
	}
}

func (g *generator) addFilled() error {
	templates, err := template.ParseFS(templateFiles, "template/*.tmpl")
	fill := func(name, source string, data any) {
		var out bytes.Buffer
		if err == nil {
			err = templates.ExecuteTemplate(&out, source, data)
		}
		g.Files[name] = out.Bytes()
	}
	entry := g.screens[0].tree
	head := struct{ Lang, Viewport string }{Lang: languageTag.FindString(entry.Nodes[0].Attrs["lang"])}
	if fixed := viewportWidth.FindStringSubmatch(entry.Viewport); fixed != nil {
		head.Viewport = "width=" + fixed[1]
	} else if entry.Viewport != "" {
		head.Viewport = "width=device-width, initial-scale=1"
	}
	fill("index.html", "index.html.tmpl", head)
	for _, f := range g.site.Families {
		tables := &tsx.File{}
		tables.Const("const base", nil, tsx.String(strings.Join(f.Base, " ")))
		tables.Const("const variants", nil, markup.Looks(f.Variants))
		data := struct{ Name, Tag, Tables, Variant, Size string }{Name: f.Name, Tag: f.Tag, Variant: tsx.Quote(f.Variants[0].Name)}
		if len(f.Sizes) > 0 {
			data.Size = tsx.Quote(f.Sizes[0].Name)
			tables.Const("const sizes", nil, markup.Looks(f.Sizes))
		}
		data.Tables = string(tables.Bytes())
		fill("src/components/"+f.Name+".tsx", "family.tsx.tmpl", data)
	}
	return err
}
