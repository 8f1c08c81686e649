package changes

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestAFieldChangesOnlyIfBothAnswersCouldShowIt(t *testing.T) {
	object := func(members ...string) string {
		return `{"type":"object","fields":[` + strings.Join(members, ",") + `]}`
	}
	list := func(item string) string { return `{"type":"array","items":` + item + `}` }
	const id, name = `{"key":"id","type":"integer"}`, `{"key":"name","type":"string"}`
	for _, c := range []struct {
		before, after, change string
		unseen                int
	}{
		{list(object(id, name)), list(object(id)), "removed [].name", 0},
		{object(id), object(id, name), "added name", 0},
		{object(id), object(`{"key":"id","type":"string"}`), "changed id", 0},
		{object(id), object(`{"key":"id","type":"number"}`), "", 0},
		{list(object(id, name)), `{"type":"array"}`, "", 1},
		{object(id, name), object(id, `{"key":"name","nullable":true}`), "", 1},
		{object(id, `{"key":"name","type":"string","optional":true}`), object(id), "", 1},
	} {
		var shapes [2]blueprint.Shape
		for i, text := range []string{c.before, c.after} {
			if err := jsonfile.Decode([]byte(text), "", &shapes[i]); err != nil {
				t.Fatal(err)
			}
		}
		d, got := &diff{Changed: &Changed{}}, ""
		d.shape("", "", &shapes[0], &shapes[1])
		for _, change := range d.Changes {
			got += string(change.Change) + change.Name
		}
		if got != c.change || len(d.NotCompared) != c.unseen {
			t.Errorf("from %s to %s: %q, and not compared %v", c.before, c.after, got, d.NotCompared)
		}
	}
}
