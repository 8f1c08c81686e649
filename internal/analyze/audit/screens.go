package audit

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

type screenCheck struct {
	*blueprint.Blueprint
	outDir      string
	index       map[string]*blueprint.Record
	screens     map[string]bool
	faults      Faults
	withoutTree int
}

// CheckScreens checks that the references of the folder's screens resolve, that
// the palette holds every observed colour, that the inventory leaves out no URL,
// and that each screenshot is there or has a gap.
func CheckScreens(outDir string) (Result, error) {
	b, _, err := read(outDir, blueprint.File)
	if err != nil {
		return Result{}, err
	}
	c := &screenCheck{Blueprint: b, outDir: outDir, index: b.Index(), screens: map[string]bool{"": true}}
	c.faults = checkRefs(&b.Extraction, c.index, blueprint.File)
	for i := range b.Screens {
		s := &b.Screens[i]
		c.screens[s.ID] = true
		if !filepath.IsLocal(s.ID) {
			c.faults.add(blueprint.File, s.ID, "the screen's id is no file name")
			continue
		}
		c.layout(s)
		c.screenshots(s)
		c.tree(s)
	}
	c.screenRefs()
	c.palette()
	c.inventory()
	return Result{Checked: len(b.Screens), Faults: c.faults, WithoutTree: c.withoutTree}, nil
}

func (c *screenCheck) layout(s *blueprint.Screen) {
	regions := map[string]bool{"": true}
	for _, r := range s.Layout.Regions {
		regions[r.ID] = true
	}
	for _, e := range slices.Concat(s.Layout.Regions, s.Layout.Components, s.Layout.Controls) {
		if !regions[e.Parent] {
			c.faults.add(blueprint.File, s.ID, "%s lies in %q, which is no region of the screen", e.ID, e.Parent)
		}
	}
	name := path.Join("screens", s.ID, "layout.json")
	var written blueprint.Screen
	if err := jsonfile.Read(filepath.Join(c.outDir, name), "", &written); err != nil {
		c.faults.add(name, s.ID, "%s", unreadable(err))
	} else if !reflect.DeepEqual(&written, s) {
		c.faults.add(name, s.ID, "it differs from the screen in %s", blueprint.File)
	}
	if _, err := os.Stat(filepath.Join(c.outDir, "screens", s.ID, "layout-overlay.svg")); err != nil && len(s.Views) > 0 {
		c.faults.add(path.Join("screens", s.ID, "layout-overlay.svg"), s.ID, "%s", unreadable(err))
	}
}

func unreadable(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "the file is missing"
	}
	return err.Error()
}

func (c *screenCheck) screenshots(s *blueprint.Screen) {
	pictured := map[string]bool{}
	for _, v := range s.Views {
		if pictured[v.Name] = v.Screenshot != ""; !pictured[v.Name] {
			continue
		}
		if picture, err := fs.ReadFile(os.DirFS(c.outDir), v.Screenshot); err != nil {
			c.faults.add(v.Screenshot, s.ID, "%s, and no gap says why", unreadable(err))
		} else if snapshot.Hash(picture) != v.ScreenshotHash {
			c.faults.add(v.Screenshot, s.ID, "it is not the picture that the browser took")
		}
	}
	explained := slices.ContainsFunc(s.Gaps, func(id string) bool { return c.index[id] != nil && c.index[id].ExplainsMissingScreenshot() })
	for _, name := range []string{snapshot.Desktop, snapshot.Mobile} {
		if !pictured[name] && !explained {
			c.faults.add(blueprint.File, s.ID, "it has no %s screenshot, and no gap says why", name)
		}
	}
}

func (c *screenCheck) screenRefs() {
	named := func(section string, ids ...string) {
		for _, id := range ids {
			if !c.screens[id] {
				c.faults.add(blueprint.File, section, "it names the screen %q, which does not exist", id)
			}
		}
	}
	for _, t := range c.ScreenFlow {
		named("screen_flow", t.From, t.To)
	}
	for _, p := range c.SiteInventory.Pages {
		named(blueprint.SectionInventory, p.ScreenID)
	}
	for _, t := range c.SiteInventory.Templates {
		named(blueprint.SectionInventory, t.ScreenID)
	}
}

func (c *screenCheck) palette() {
	listed := map[[2]string]bool{}
	for _, color := range c.DesignTokens.Palette {
		listed[[2]string{color.Theme, color.CanonicalHex8}] = true
	}
	for _, r := range c.Records {
		var colors observe.Colors
		if r.Method != observe.ColorsMethod || r.AddedBy != "" || jsonfile.Decode(r.Value, "", &colors) != nil {
			continue
		}
		for _, use := range colors.Uses {
			if key := [2]string{observe.ThemeOf(r.Locator), use.Hex}; !listed[key] {
				listed[key] = true
				c.faults.add(blueprint.File, r.ID, "%s was observed, and the %s palette lacks it", use.Hex, key[0])
			}
		}
	}
}

func (c *screenCheck) inventory() {
	var m coverage.Manifest
	if err := jsonfile.Read(filepath.Join(c.outDir, coverage.File), "", &m); err != nil {
		c.faults.add(coverage.File, "", "%s", unreadable(err))
		return
	}
	lists := map[string]string{}
	for _, p := range c.SiteInventory.Pages {
		lists[p.URL] = "extracted"
	}
	for _, e := range c.SiteInventory.Pending {
		lists[e.URL] = "pending"
	}
	for _, e := range c.SiteInventory.Excluded {
		lists[e.URL] = "excluded"
	}
	need := func(list, address string) {
		// Masking may give several URLs one spelling, in any of the lists.
		if masked := blueprint.MaskURL(address); lists[masked] != list && (masked == address || lists[masked] == "") {
			c.faults.add(blueprint.File, blueprint.SectionInventory, "the manifest has %s as %s, and the blueprint leaves that out", masked, list)
		}
	}
	for _, p := range m.Extracted {
		need("extracted", p.URL)
	}
	for _, e := range m.Pending {
		need("pending", e.URL)
	}
	for _, e := range m.Excluded {
		need("excluded", e.URL)
	}
}
