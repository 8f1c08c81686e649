package checks

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
)

// BenchmarkMermaidSize is linear if MB/s holds from the small size to the large,
// which is just under Mermaid's own limit. The later shapes tempt a parser to
// scan the same text again and again.
func BenchmarkMermaidSize(b *testing.B) {
	for _, shape := range []struct{ name, head, unit, tail string }{
		{"flowchart", "flowchart TD\n", "nN[\"Page N\"] -->|next| mN(round)\n", ""},
		{"sequence", "sequenceDiagram\n", "AN->>B: call N\n", ""},
		{"er", "erDiagram\n", "EN {\n int id PK\n}\nEN ||--o{ F : has\n", ""},
		{"class", "classDiagram\n", "class CN {\n +run() int\n}\nCN <|-- D\n", ""},
		{"state", "stateDiagram-v2\n", "SN --> TN : go\n", ""},
		{"flowchart-one-id", "flowchart TD\n", "語:", ""},
		{"flowchart-one-line", "flowchart TD\n", "mermaid;direction;style_;", ""},
		{"flowchart-blank-lines", "flowchart TD\n", " \n", "A"},
		{"sequence-one-line", "sequenceDiagram\n", "participant A;", ""},
		{"er-one-line", "erDiagram\nA {\n", "int? a ", "\"~\"\n}"},
		{"class-one-name", "classDiagram\n", "語 ", ""},
		{"state-one-line", "stateDiagram-v2\nstate ", "a ", ""},
	} {
		for _, size := range []int{3000, 48000} {
			var text strings.Builder
			for i := 0; text.Len() < size; i++ {
				text.WriteString(strings.ReplaceAll(shape.unit, "N", strconv.Itoa(i)))
			}
			diagram := shape.head + text.String() + shape.tail
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				b.SetBytes(int64(len(diagram)))
				for b.Loop() {
					if _, err := mermaid.Check(diagram); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkMermaidValidate times the whole process on the demo's blueprint.
func BenchmarkMermaidValidate(b *testing.B) {
	sh := harness.NewShell(b)
	sh.Must("extract-blueprint", "--demo", "--own-site", "--crawl-mode", "full_site", "--out-dir", "out")
	harness.Bin(b, "mermaid-validate")
	var cpu time.Duration
	for b.Loop() {
		cmd := sh.Command("mermaid-validate", "--docs-dir", "out")
		if err := cmd.Run(); err != nil {
			b.Fatal(err)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
}
