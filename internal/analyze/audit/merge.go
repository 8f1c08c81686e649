package audit

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Merge returns the blueprint of x with outDir's analysis/*.json added, in the
// order of their names. It changes neither x nor any file. If a record or a
// reference is refused, the error is Faults.
func Merge(x *blueprint.Extraction, outDir string) (*blueprint.Blueprint, error) {
	names, err := analysisFiles(outDir)
	if err != nil {
		return nil, err
	}
	merged := *x
	var faults Faults
	var claims []claim
	analyses := map[string]*blueprint.Analysis{}
	var earlier earlierFacts
	if len(names) > 0 {
		earlier = readEarlierFacts(outDir)
	}
	for _, name := range names {
		data, err := textfile.Read(filepath.Join(outDir, name), maxAnalysisBytes)
		if err != nil {
			faults.add(name, "", "%v", err)
			continue
		}
		a, malformed := parseAnalysis(data, name)
		if faults = append(faults, malformed...); malformed != nil {
			continue
		}
		for i, r := range a.Records {
			if r.Kind == blueprint.Fact {
				earlier.stamp(&a.Records[i])
				claims = append(claims, claim{&a.Records[i], name})
			}
		}
		analyses[name], merged.Records = a, slices.Concat(merged.Records, a.Records)
	}
	if faults != nil {
		return nil, faults // what the other files cite may be in these
	}
	index := merged.Index()
	for _, name := range names {
		merged.Records = slices.Concat(merged.Records, earlier.carriedFor(analyses[name], name, index))
	}
	wrong, _ := recheck(snapshot.Open(outDir), claims) // an outdated fact was right when it was first merged
	faults = slices.Concat(Records(&merged, blueprint.ExtractionFile), wrong)
	for _, name := range names {
		addSections(&merged, analyses[name], index)
	}
	for _, name := range names {
		faults = slices.Concat(faults, checkRefs(analyses[name], index, name), checkNames(&merged, analyses[name], name))
	}
	if len(faults) > 0 {
		return nil, faults
	}
	if len(names) > 0 { // a gap that an agent filled is one no more
		before, after := setOf(cited(x)), setOf(cited(&merged))
		merged.Records = slices.DeleteFunc(slices.Clone(merged.Records), func(r blueprint.Record) bool { return r.Kind == blueprint.Gap && before[r.ID] && !after[r.ID] })
	}
	return blueprint.Seal(&merged, names)
}

func analysisFiles(outDir string) (names []string, _ error) {
	entries, err := os.ReadDir(filepath.Join(outDir, blueprint.AnalysisFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		// Editors and macOS leave hidden files beside the real ones.
		if name := entry.Name(); !entry.IsDir() && strings.EqualFold(path.Ext(name), ".json") && !strings.HasPrefix(name, ".") {
			names = append(names, path.Join(blueprint.AnalysisFolder, name))
		}
	}
	return names, err
}

// checkNames checks the entities and the screens that an analysis names.
func checkNames(x *blueprint.Extraction, a *blueprint.Analysis, file string) (faults Faults) {
	if a.DataModel != nil {
		for _, r := range a.DataModel.Relations {
			for _, name := range []string{r.From, r.To} {
				if !slices.ContainsFunc(x.DataModel.Entities, func(e blueprint.Entity) bool { return e.Name == name }) {
					faults.add(file, "data_model.relations", "it names the entity %q, which does not exist", name)
				}
			}
		}
	}
	screen := func(section, id string) {
		if id != "" && !slices.ContainsFunc(x.Screens, func(s blueprint.Screen) bool { return s.ID == id }) {
			faults.add(file, section, "it names the screen %q, which does not exist", id)
		}
	}
	for _, f := range a.FeatureMap {
		for _, id := range f.Screens {
			screen(blueprint.SectionFeatures, id)
		}
	}
	for _, j := range a.UserJourneys {
		for _, step := range j.Steps {
			screen(blueprint.SectionJourneys, step.ScreenID)
		}
	}
	return faults
}

// replace returns list with items added. One with a name that is there takes that place.
func replace[T any](list, items []T, name func(T) string) []T {
	list = slices.Clone(list)
	for _, item := range items {
		if i := slices.IndexFunc(list, func(old T) bool { return name(old) == name(item) }); i >= 0 {
			list[i] = item
		} else {
			list = append(list, item)
		}
	}
	return list
}

func addSections(x *blueprint.Extraction, a *blueprint.Analysis, index map[string]*blueprint.Record) {
	// add drops the toolkit's gap whose key an added finding has. In the essence, any finding fills its part.
	add := func(list *[]blueprint.Finding, added []blueprint.Finding, anyKey bool) {
		*list = append(slices.DeleteFunc(slices.Clone(*list), func(old blueprint.Finding) bool {
			isGap := slices.ContainsFunc(old.Refs, func(id string) bool {
				return index[id] != nil && index[id].Kind == blueprint.Gap && index[id].AddedBy == ""
			})
			return isGap && slices.ContainsFunc(added, func(f blueprint.Finding) bool { return anyKey || f.Key == old.Key })
		}), added...)
	}
	add(&x.Backend, a.Backend, false)
	add(&x.UIUXRationale, a.UIUXRationale, false)
	add(&x.SecurityDesign, a.SecurityDesign, false)
	x.FeatureMap = replace(x.FeatureMap, a.FeatureMap, func(f blueprint.Feature) string { return strings.ToLower(f.Name) })
	x.UserJourneys = slices.Concat(x.UserJourneys, a.UserJourneys)
	if t := a.TechStack; t != nil {
		x.TechStack.Signals = slices.Concat(x.TechStack.Signals, t.Signals)
		x.TechStack.Identified = replace(x.TechStack.Identified, t.Identified, func(t blueprint.Technology) string { return strings.ToLower(t.Name) })
	}
	if m := a.DataModel; m != nil {
		x.DataModel.Entities = replace(x.DataModel.Entities, m.Entities, func(e blueprint.Entity) string { return e.Name })
		x.DataModel.Relations = replace(x.DataModel.Relations, m.Relations, func(r blueprint.Relation) string { return r.From + "\n" + r.To + "\n" + r.Field })
		if len(m.Entities) > 0 {
			x.DataModel.Gaps = nil
		}
		x.DataModel.Gaps = slices.Concat(x.DataModel.Gaps, m.Gaps)
	}
	if t := a.DeliveryTopology; t != nil {
		x.DeliveryTopology.Hosts = replace(x.DeliveryTopology.Hosts, t.Hosts, func(h blueprint.Host) string { return h.Host })
		add(&x.DeliveryTopology.Findings, t.Findings, false)
	}
	if n := a.Nonfunctional; n != nil {
		x.Nonfunctional.Pages = slices.Concat(x.Nonfunctional.Pages, n.Pages)
		add(&x.Nonfunctional.Performance, n.Performance, false)
		add(&x.Nonfunctional.Accessibility, n.Accessibility, false)
	}
	if c := a.ComplianceSurfaces; c != nil {
		to := &x.ComplianceSurfaces
		to.ThirdParties = replace(to.ThirdParties, c.ThirdParties, func(h blueprint.Host) string { return h.Host })
		to.Cookies = replace(to.Cookies, c.Cookies, func(k blueprint.Cookie) string { return k.Name })
		add(&to.Findings, c.Findings, false)
	}
	if a.Essence != nil {
		for i, part := range x.Essence.Parts() {
			add(part.Findings, *a.Essence.Parts()[i].Findings, true)
		}
	}
}
