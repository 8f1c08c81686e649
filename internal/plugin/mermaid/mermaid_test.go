package mermaid

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestErrorsNameThePlaceAndTheMend(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"graph TD\n  A[API (REST)] --> B[x]", `2:9: unquoted "(" in a label; write A["API (REST)"]`},
		{"graph TD\n  画面[一覧 {id}]", `2:9: unquoted "{" in a label; write 画面["一覧 {id}"]`},
		{"graph TD\r\n%% note\r\nA -->|f(x)| B", `3:8: unquoted "(" in a label; write -->|"f(x)"|`},
		{"graph TD\nA[/login] --> B[Next]", `2:3: "[/" opens a slanted shape; to show the character, write A["/login"]`},
		{"graph TD\nA[say \"hi\"]", `2:7: a quote inside a label`},
		{"graph TD\nA[open\nB[x]", `2:2: "[" has no closing "]"`},
		{"graph TD\nA[]", `2:2: the label is empty`},
		{"graph TD\nA -- \"\" --> B", `2:6: the text of the arrow is empty`},
		{"graph TD\nA --> end", `2:7: expected an id, found "end"; it is a keyword`},
		{"graph TD\nA -> B", `write an arrow as -->`},
		{"graph TD\nA -- B\nC", `2:3: "--" is half an arrow`},
		{"graph TD\nA --> B %% why", `2:9: expected an arrow or the end of the line, found "%%"; put a comment on a line of its own`},
		{"graph TD\nMy page --> B", `2:4: expected an arrow or the end of the line, found "page"; an id is one word`},
		{"graph TD\nA --> B: text", `A -->|"text"| B`},
		{"graph TD\nA[Home --> B[Next]", `2:2: "[" has no closing "]"`},
		{"sequenceDiagram\nA->>B：送信", `in place of the full-width "："`},
		{"graph TD\nA -->", `2:6: expected an id, found the end`},
		{"graph TD\n subgraph a\nA", `2:2: this subgraph has no "end"`},
		{"graph td", `1:7: unknown direction "td"`},
		{"graph TD\nA-->B\nlinkStyle 1 stroke:red", `3:11: there is no edge 1`},
		{"graph TD\nA@{ shape: Box }", `2:2: no shape is named "Box"`},
		{"graph TD\nmermaid x {\n  graph LR\n  a[(b]\n}", `4:4: "[(" has no closing ")]"`},
		{"---\ntitle: a: b\n---\ngraph TD", `1:1: the front matter is not valid YAML`},
		{"---\ntitle: a\n---\n%%{init: {\n}}%%\ngraph TD\nA[(]", `7:2: `},
		{"", `1:1: the diagram is empty`},
		{"SequenceDiagram\nA->>B: x", `1:1: unknown diagram type "SequenceDiagram"; write sequenceDiagram`},
		{"piechart", `1:1: unknown diagram type "piechart"`},
		{"sequenceDiagram\nA->>B", `2:6: expected ":" and a text`},
		{"sequenceDiagram\nA->>B: a; b", `write #59; to show one`},
		{"sequenceDiagram\nA->>-B: x", `2:5: "A" is not active here`},
		{"sequenceDiagram\nloop x\nelse y\nend", `3:1: "else" belongs directly inside "alt"`},
		{"erDiagram\nA ||--o{ B", `2:11: expected ":" and a label`},
		{"erDiagram\nA {\n int id PK FK\n}", `3:12: expected an attribute's type, found "FK"; separate keys with a comma`},
		{"classDiagram\nclass A {\n+x\n", `2:9: this class has no closing "}"`},
		{"classDiagram\nA --> B : a: b", `write #58;`},
		{"stateDiagram-v2\nsign-in --> B", `2:5: expected a state, found "-"`},
		{"stateDiagram-v2\nstate a b {\n}", `2:7: the name of a composite state is one word`},
		{"graph TD\n" + strings.Repeat("subgraph a\n", 101), "102:1: Mermaid nests at most 100 levels"},
		{"graph TD\n" + strings.Repeat("a-->b\n", 5001), "5002:2: Mermaid draws at most 5000 edges"},
		{"graph TD\n" + strings.Repeat("😀", 25000), "1:1: the diagram has 50009 characters"},
	} {
		if _, err := Check(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/valid.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		f.Add(string(file.Data))
	}
	f.Add("> - ```mermaid\n>   graph TD\n>   \tA[(]\n>   ```\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, fence := range Fences([]byte(text)) {
			if _, err := fence.Check(); err != nil && (err.Line < fence.Line || err.Column < 1) {
				t.Errorf("%v lies outside the fence on line %d", err, fence.Line)
			}
		}
		_, err := Check(text)
		if strings.Contains(text, "\r") {
			return
		}
		if lines := strings.Split(text, "\n"); err != nil && (err.Line > len(lines) || err.Column > utf8.RuneCountInString(lines[err.Line-1])+1) {
			t.Errorf("%v lies outside the text", err)
		}
		if _, crlf := Check(strings.ReplaceAll(text, "\n", "\r\n")); fmt.Sprint(crlf) != fmt.Sprint(err) {
			t.Errorf("with CRLF: %v\nwith LF:   %v", crlf, err)
		}
	})
}
