package tsx

import "testing"

func TestAValueIsSpeltAsPrettierDoes(t *testing.T) {
	for value, want := range map[string]string{
		"rgba(var(--a1), .50) 1.0px 10.05px": "rgba(var(--a1), 0.5) 1px 10.05px",
		"calc((4px - 1em)/2 *.5)":            "calc((4px - 1em) / 2 * 0.5)",
		`'a .5' "1.0" url(/a/.5.0) 'b"'`:     `"a .5" "1.0" url(/a/.5.0) 'b"'`,
	} {
		if got := spelt(value); got != want {
			t.Errorf("%s is spelt %s", value, got)
		}
	}
}
