package observe

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxEmbedded = 6

// Embedded is JSON in a script element: JSON-LD, or the data of a page that hydrates.
type Embedded struct {
	LinkedData bool `json:"linked_data,omitzero"`
	// Shapes has one for each top-level item of JSON-LD, since their types differ.
	Shapes []*blueprint.Shape `json:"shapes"`
}

var (
	jsonShape = define("json-shape", blueprint.SectionRequests, ofWhole(func(s *Source) (*blueprint.Shape, error) {
		body, err := s.thinJSON()
		if err != nil {
			return nil, err
		}
		if found := shape.Of(body, naming.Resource(s.url.Path)); found != nil && s.response != nil {
			return found, nil
		}
		return nil, errNothing
	}))
	embedded = define("embedded-json", blueprint.SectionDataModel, embeddedJSON)
)

// jsonScripts returns the script elements that hold JSON.
func jsonScripts(root *html.Node) (list []*html.Node) {
	for n := range root.Descendants() {
		if htmltree.Is(n, "script") && n.FirstChild != nil && len(list) < maxEmbedded && strings.HasSuffix(htmltree.Keyword(n, "type"), "json") {
			list = append(list, n)
		}
	}
	return list
}

// embeddedLocator names the i-th script element that holds JSON.
func embeddedLocator(i int) string { return "json-script " + strconv.Itoa(i+1) }

func embeddedJSON(s *Source, locator string) (e Embedded, _ error) {
	root, err := s.dom()
	if err != nil {
		return e, err
	}
	for i, n := range jsonScripts(root) {
		if embeddedLocator(i) != locator {
			continue
		}
		data := []byte(n.FirstChild.Data)
		items := []jsonfile.Raw{data}
		if e.LinkedData = htmltree.Keyword(n, "type") == "application/ld+json"; e.LinkedData {
			var graph struct {
				Items []jsonfile.Raw `json:"@graph"`
			}
			if jsonfile.Decode(data, "", &graph.Items) == nil || jsonfile.Decode(data, "", &graph) == nil && graph.Items != nil {
				items = graph.Items
			}
		}
		for _, item := range head(items, 20) {
			if found := shape.Of(item, ""); found != nil {
				e.Shapes = append(e.Shapes, found)
			}
		}
	}
	if e.Shapes == nil {
		return e, errNothing
	}
	return e, nil
}
