package api_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

func write(t *testing.T, name string, data []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(t, os.WriteFile(name, data, 0o644))
}

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Errorf("%q: %v\n%s", command, err, out)
	}
	return string(out)
}

func script(t *testing.T, name string) string {
	path, err := filepath.Abs(filepath.Join("testdata", name))
	check(t, err)
	return path
}

const tsconfig = `{"compilerOptions": {"target": "ES2023", "lib": ["ES2023", "DOM"], "module": "ESNext", "moduleResolution": "bundler", "types": ["vite/client"],
	"paths": {"~/*": ["./projects/*"]},
	"strict": true, "noUnusedLocals": true, "noUnusedParameters": true, "verbatimModuleSyntax": true, "skipLibCheck": true, "noEmit": true}, "include": ["projects"]}`

// hostile has keys and paths that would be code if they were not escaped.
const hostile = `GET /api/a%22+alert(1)+%22*%60$%7Bx%7D [{"id":1,"\"+alert(1)+\"":"x","*/":{"a\nb":1,"class":2},"0x":[null,1,"x"],"constructor":true}]
GET /api/records/1 {"id":1,"promise":{"id":1,"then":2},"default":[{"a":1,"b":2}]}`

func TestTheClient(t *testing.T) {
	t.Parallel()
	dir, modules := t.TempDir(), harness.NodeModules(t)
	check(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	write(t, filepath.Join(dir, "tsconfig.json"), []byte(tsconfig))
	visits := map[string]string{"harbour": apitest.Harbour, "hostile": hostile}
	for seed := range 25 {
		visits[fmt.Sprint("any", seed)] = apitest.AnyVisit().Example(seed)
	}
	for folder, visit := range visits {
		for name, data := range client.Files(apitest.Analyze(visit), &plan.Plan{}) {
			write(t, filepath.Join(dir, "written", folder, name), data)
			// The projects share one tsconfig, so "~" is the folder of them all.
			write(t, filepath.Join(dir, "projects", folder, name), bytes.ReplaceAll(data, []byte(`from "~/`), []byte(`from "~/`+folder+"/src/")))
		}
	}
	t.Run("it is well typed", func(t *testing.T) { run(t, dir, "node_modules/.bin/tsc") })
	t.Run("Prettier leaves it alone", func(t *testing.T) {
		run(t, dir, "node_modules/.bin/prettier", "--list-different", "written/harbour", "written/**/{types,client}.ts")
	})
}
