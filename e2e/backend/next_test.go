package backend_test

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// allowLinkedPackages lets Next.js read the tests' packages, which lie outside the project.
func allowLinkedPackages(t *testing.T) {
	t.Setenv("NEXT_PRIVATE_OUTPUT_TRACE_ROOT", "/")
	t.Setenv("NEXT_TELEMETRY_DISABLED", "1")
}

func TestTheDemoWorksWithNext(t *testing.T) {
	harness.Slow(t)
	allowLinkedPackages(t)
	a := scaffold(t, harness.Extract(t, "--demo", "--own-site", "--crawl-mode", "full_site", "--max-pages", "8"), "--content", "original", "--framework", "next")
	a.npm("build")
	a.npm("lint")
	a.start()
	a.asVisitor().fits("GET /api/plants?featured=true", "", 200)
	a.asVisitor().call("GET /api/inquiries", "", 401)
	a.goThrough(journey{List: "/plants", Resource: "plants", Title: "name", Seen: "Rubber plant", Fields: map[string]string{"category_id": "1"}})
}
