package fold

import (
	"testing"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func TestAListThatIsPassedOnKeepsTheShapeOfItsItems(t *testing.T) {
	label := &view.Field{Type: view.String, Serial: 1}
	link := &view.Shape{Fields: []*view.Field{label}}
	menu := &view.Component{Props: &view.Shape{Fields: []*view.Field{{Type: view.List, Serial: 2, Item: link}}}}
	useWith := func(word string) *view.Node {
		links := view.Value{Type: view.List, Records: []view.Record{{label: view.Str(word)}}}
		return &view.Node{Kind: view.Call, Component: menu, Attrs: []view.Attr{{Name: "2", Value: links}}}
	}
	attrs := (&folder{}).newMerger(2).attrs([]*view.Node{useWith("Oak"), useWith("Ash")})
	if field := attrs[0].Value.Field; field == nil || field.Item != link {
		t.Errorf("the two lists became %+v", field)
	}
}
