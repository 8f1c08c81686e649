package client

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

func TestALargeAPIHasShortFilesAndNoCounters(t *testing.T) {
	var visit []string
	for _, a := range strings.Fields("red blue green black white grey") {
		for _, b := range strings.Fields("boats oars docks sails ropes nets buoys") {
			visit = append(visit, fmt.Sprintf(`GET /api/%s/%s [{"id":1,"%s":"x","size":{"w":1,"%s":2}}]`, b, a+"s", a, b))
		}
	}
	api := apitest.Analyze(strings.Join(visit, "\n") + apitest.Harbour)
	files := Files(api, &plan.Plan{})
	for name, data := range files {
		if counter := regexp.MustCompile(`(function|const|type) \w+\d\b`).Find(data); lines(data) > maxLines || counter != nil {
			t.Errorf("%s has %d lines, and %q", name, lines(data), counter)
		}
		if strings.Contains(string(data), apitest.Secret) {
			t.Errorf("%s holds a value of an answer", name)
		}
	}
	if diff := cmp.Diff(files, Files(api, &plan.Plan{})); diff != "" {
		t.Errorf("two writings differ:\n%s", diff)
	}
}
