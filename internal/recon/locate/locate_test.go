package locate

import (
	"strconv"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

func TestALocatorRestsOnWhatLasts(t *testing.T) {
	const stamp, password = "1700000001", "hunter2222"
	cases := []struct {
		control operate.Control
		want    string
	}{
		{operate.Control{Role: "button", Name: "Save"}, `getByRole('button', { name: 'Save', exact: true })`},
		{operate.Control{Role: "button", Name: "Save and go on"}, `getByRole('button', { name: 'Save and go on', exact: true })`},
		{operate.Control{Role: "link", Name: "\uf0e0 Inbox (12)"}, `getByRole('link', { name: 'Inbox' })`},
		{operate.Control{Role: "link", Name: "Issues", Scopes: []string{"role=navigation"}}, `getByRole('link', { name: 'Issues', exact: true })`},
		{operate.Control{Role: "link", Name: "Issues 3", Scopes: []string{"#repo-7", "role=main"}}, `getByRole('main').getByRole('link', { name: 'Issues' })`},
		{operate.Control{Role: "link", Name: "Ann Parcel sent 2 minutes ago", Parts: []string{"Ann", "Parcel sent", "2 minutes ago"}}, `getByRole('link', { name: 'Parcel sent' })`},
		{operate.Control{Role: "link", Name: "Ann Parcel lost 3 minutes ago", Parts: []string{"Ann", "Parcel lost", "3 minutes ago"}}, `getByRole('link', { name: 'Parcel lost' })`},
		{operate.Control{Role: "button", Name: "Edit", Row: "recon-" + stamp, RowKind: "row"}, `getByRole('row').filter({ hasText: '` + stamp + `' }).getByRole('button', { name: 'Edit', exact: true })`},
		{operate.Control{Role: "button", Name: "Edit", Marks: []string{`[data-testid="edit-first"]`}}, `getByTestId('edit-first')`},
		{operate.Control{Role: "textbox", Marks: []string{"#editor_71", `textarea[name="body"]`}}, `locator('textarea[name="body"]')`},
		{operate.Control{Role: "textbox", Selector: "form > input"}, `locator('form > input')`},
		{operate.Control{Role: "link", Name: "Key " + password, Marks: []string{"#key"}}, `locator('#key')`},
		{operate.Control{Name: "It's \\ mine"}, `getByText('It\'s \\ mine', { exact: true })`},
	}
	var s operate.Screen
	for i, c := range cases {
		c.control.Handle = strconv.Itoa(i)
		s.Controls = append(s.Controls, c.control)
	}
	finder := On(&s, []string{stamp}, strings.NewReplacer(password, "").Replace)
	for i, c := range cases {
		if got := finder.Find(&s.Controls[i]).Target().Locator; got != c.want {
			t.Errorf("%q: got %s, want %s", c.control.Name, got, c.want)
		}
	}
}

func TestALinkToARecordOutlastsAGrowingList(t *testing.T) {
	for name, want := range map[string]string{
		"Blue vase": `getByRole('link', { name: 'Blue vase', exact: true })`,
		"No. 7":     `locator('a[href^="/items/"][href$="/edit"]').last()`,
		"Details":   `locator('a[href^="/items/"][href$="/edit"]').last()`,
	} {
		s := operate.Screen{Controls: []operate.Control{{Role: "link", Name: name, Row: name, Attributes: map[string]string{"href": "/items/7/edit"}}}}
		if got := On(&s, nil, strings.Clone).Link(&s.Controls[0]).Target().Locator; got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAStemHoldsNoPartOfAnID(t *testing.T) {
	for text, want := range map[string]string{
		"Comparing 8a1bbb4faf...8a1bbb4faf - widgets - Gitea": "widgets - Gitea",
		"受信箱の未読メール12件":                                        "受信箱の未読メール",
	} {
		if got := Stem(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
