package effects

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"
)

var here = Place{Dir: "/project"}

func quote(t *rapid.T, text string) string {
	word, err := syntax.Quote(text, syntax.LangBash)
	if err != nil {
		t.Fatal(err)
	}
	return word
}

// nest puts a command inside some layers that each run it. Q stands for it quoted, and C as it is.
func nest(t *rapid.T, command string) string {
	layers := []string{
		"bash -c Q", "env A=1 sh -ec Q", "eval Q", "timeout 5 zsh -c Q", "echo Q | sh", "sh <<< Q", "sudo -u me bash -lc Q",
		"( C )", "{ C; }", "ls && C", "C; ls", `echo "$( C )"`, "cat <( C )", "if true; then C; fi", "x=$( C )", "time C",
	}
	for _, layer := range rapid.SliceOfN(rapid.SampledFrom(layers), 0, 5).Draw(t, "layers") {
		command = strings.NewReplacer("Q", quote(t, command), "C", command).Replace(layer)
	}
	return command
}

func TestNestingNeverHidesAFetch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		command := nest(t, "curl -s https://other.example/a")
		if e := OfShell(command, here); !slices.Equal(e.Fetches, []Fetch{{"GET", "https://other.example/a"}}) {
			t.Fatalf("%s: %+v", command, e)
		}
	})
}

func TestNestingNeverTurnsTextIntoAFetch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "curl https://other.example/ " + rapid.StringMatching("[ -~]{0,12}").Draw(t, "text")
		command := nest(t, "git commit -m "+quote(t, text))
		if e := OfShell(command, here); len(e.Fetches)+len(e.Objections)+len(e.Asks) > 0 {
			t.Fatalf("%s: %+v", command, e)
		}
	})
}

func TestLongCommandsAreRead(t *testing.T) {
	for name, command := range map[string]string{
		"list":     strings.Repeat("ls && ", 20_000) + "ls",
		"document": "cat > a <<'EOF'\n" + strings.Repeat("curl https://other.example/ ((((\n", 30_000) + "EOF",
		"code":     "python3 - <<'EOF'\n" + strings.Repeat("print(f'{1}', 'it')\n", 40_000) + "EOF",
		"doubling": "x=ab;" + strings.Repeat("x=$x$x;", 100),
	} {
		if e := OfShell(command, here); len(e.Fetches)+len(e.Objections) > 0 {
			t.Errorf("%s: %+v", name, e)
		}
	}
}

func TestCommandsPastTheLimitsAreRefused(t *testing.T) {
	for name, command := range map[string]string{
		"size":      "echo " + strings.Repeat("a", maxBytes),
		"depth":     strings.Repeat("echo $(", 300) + "ls" + strings.Repeat(")", 300),
		"stack":     strings.Repeat("(", maxBytes),
		"recursion": `x='eval "$x"; eval "$x"'; eval "$x"`,
	} {
		if e := OfShell(command, here); len(e.Objections) == 0 || !strings.Contains(e.Objections[0].Reason, "cannot be read") {
			t.Errorf("%s: %+v", name, e)
		}
	}
}

func FuzzEffects(f *testing.F) {
	for _, seed := range []string{
		`for u in a{1,2} "$(ls)"; do curl -sH 'Accept: a' "https://b/$u" >> ~/x; done`,
		`find . -name '*.a' -exec sh -c 'rm "$1"' _ {} \; | xargs -I% env -S 'wget %'`,
		"python3 - <<EOF\nimport os; os.system(f'curl {u}')\nEOF",
		"node -e 'fetch(`${a}`)'; perl -e 'qx(a)'; awk '{print | \"sh\"}'",
		`f() { git -C a clone "${@}"; }; alias g=f; a=(b c); g "${a[@]}" $'\x61'`,
		`$r = iwr "a$(b)" | % { rm -r .\a } > b; pwsh -c @'`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		for _, e := range []Effects{OfShell(command, here), OfShell(command, Place{Zsh: true}), OfPowerShell(command, here)} {
			if len(e.Fetches) > 1 && len(e.Objections) == 0 {
				t.Errorf("%d requests raise no objection", len(e.Fetches))
			}
		}
	})
}
