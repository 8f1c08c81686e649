package operate

import (
	"slices"
	"testing"
)

func TestAPathSplitsAtJointsOutsideQuotes(t *testing.T) {
	for path, want := range map[string][]string{
		`#a > b`:                           {`#a > b`},
		`#a >> :scope > b >>> //c`:         {`#a`, `:scope > b`, `//c`},
		`//a[.="Next >> "] >>> b`:          {`//a[.="Next >> "]`, `b`},
		`//a[.='\'] >> [title="x\" >> y"]`: {`//a[.='\']`, `[title="x\" >> y"]`},
	} {
		if got := SplitPath(path); !slices.Equal(got, want) {
			t.Errorf("%s: %q", path, got)
		}
	}
}
