package infer

import "testing"

func TestRenderingRules(t *testing.T) {
	for name, c := range map[string]struct {
		clues renderingClues
		want  rendering
	}{
		"scripts write most of it":         {renderingClues{served: 200, shown: 900, rendered: true, hasGenerator: true}, byClient},
		"a shell that grows":               {renderingClues{served: 40, shown: 80, rendered: true, hasScripts: true}, byClient},
		"a shell, with no browser":         {renderingClues{served: 40, shown: 40, hasScripts: true}, byClient},
		"a short page that stays the same": {renderingClues{served: 40, shown: 40, rendered: true, hasScripts: true}, byServer},
		"a short generated page":           {renderingClues{served: 40, shown: 40, hasScripts: true, hasGenerator: true}, byGenerator},
		"a meta-framework":                 {renderingClues{served: 500, shown: 600, rendered: true, hasMetaFramework: true, loadsRecords: true}, byServerThenHydrated},
		"records are added":                {renderingClues{served: 500, shown: 600, rendered: true, loadsRecords: true}, byServerAndClient},
		"a file":                           {renderingClues{served: 500, shown: 500, hasLastModified: true}, fromFiles},
		"a dated page with a cookie":       {renderingClues{served: 500, shown: 500, hasLastModified: true, setsCookies: true}, byServer},
		"a dated page from a CMS":          {renderingClues{served: 500, shown: 500, hasLastModified: true, hasServerProgram: true}, byServer},
	} {
		if got := c.clues.mode(); got != c.want {
			t.Errorf("%s: got mode %d, want %d", name, got, c.want)
		}
	}
}
