package chapter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// sample joins the first names, and counts the rest.
func (b *Book) sample(names []string, limit int) string {
	if names = distinct(names); len(names) > limit {
		return b.List(names[:limit]) + b.T("diagram.plus-more", len(names)-limit)
	}
	return b.List(names)
}

func (b *Book) technologiesIn(categories ...string) []string {
	in := where(b.TechStack.Identified, func(t blueprint.Technology) bool { return slices.Contains(categories, t.Category) })
	return each(in, func(t blueprint.Technology) string { return t.Name })
}

func (b *Book) architectureDiagram() *diagram.Diagram {
	d := &diagram.Diagram{}
	browser := d.Add(diagram.Node{Title: b.T("diagram.browser")})
	concluded := func(from int, title string, names []string) int {
		if len(names) == 0 {
			return from
		}
		n := d.Add(diagram.Node{Title: title, Note: b.sample(names, 5), Class: diagram.Inference})
		d.Join(diagram.Edge{From: from, To: n, Dashed: true})
		return n
	}
	concluded(browser, b.T("diagram.in-page"), b.technologiesIn("meta-framework", "framework", "ui-kit", "css-framework", "library", "charts"))
	edge := concluded(browser, b.T("diagram.edge-and-hosting"), b.technologiesIn("cdn", "hosting"))
	served := func(title, note string) int {
		n := d.Add(diagram.Node{Title: title, Note: note, Class: diagram.Fact, Group: b.Host()})
		d.Join(diagram.Edge{From: edge, To: n})
		return n
	}
	origins := []int{served(b.Count("count.pages", b.PageCounts().Captured), b.sample(each(b.Featured, b.routeOf), 3))}
	if files := b.filesFrom(b.Host()); len(files) > 0 {
		served(b.T("diagram.static-files"), b.kinds(files))
	}
	own := where(b.calls(), func(r blueprint.Request) bool { return r.Host == b.Host() })
	if len(own) > 0 {
		origins = append(origins, served("API", b.sample(each(own, func(r blueprint.Request) string { return Readable(r.URLPattern) }), 3)))
	}
	server := diagram.Node{Title: b.T("diagram.server-side"), Note: b.T("diagram.not-visible"), Class: diagram.Gap}
	if names := b.technologiesIn("cms", "shop", "site-builder", "site-generator", "backend", "language", "server", "api"); len(names) > 0 {
		server.Note, server.Class = b.sample(names, 5), diagram.Inference
	}
	behind := d.Add(server)
	for _, n := range origins {
		d.Join(diagram.Edge{From: n, To: behind, Dashed: true})
	}
	concluded(behind, b.T("diagram.data"), each(b.DataModel.Entities, func(e blueprint.Entity) string { return e.Name }))
	b.addOtherHosts(d, browser)
	return d
}

func (b *Book) addOtherHosts(d *diagram.Diagram, browser int) {
	const maxHosts = 10
	hosts := where(b.DeliveryTopology.Hosts, func(h blueprint.Host) bool { return h.Host != b.Host() })
	frame := b.T("diagram.other-hosts")
	for _, h := range head(hosts, maxHosts) {
		note := cmp.Or(strings.Trim(h.Service+" · "+b.Term(h.Purpose), " ·"), b.Terms(h.Kinds))
		e := diagram.Edge{From: browser, To: d.Add(diagram.Node{Title: h.Host, Note: note, Class: diagram.Fact, Group: frame})}
		if !h.Contacted {
			e.Dashed, e.Label = true, b.T("diagram.not-contacted")
		}
		d.Join(e)
	}
	if rest := len(hosts) - maxHosts; rest > 0 {
		d.Join(diagram.Edge{From: browser, To: d.Add(diagram.Node{Title: b.T("diagram.more", rest), Class: diagram.Fact, Group: frame})})
	}
}

// filesFrom are the stylesheets, scripts, fonts and images that pages got from host.
func (b *Book) filesFrom(host string) []blueprint.Request {
	assets := []ledger.Kind{ledger.KindStylesheet, ledger.KindScript, ledger.KindFont, ledger.KindImage}
	return where(b.ObservedRequests, func(r blueprint.Request) bool {
		return r.Host == host && r.Status != 0 && slices.Contains(assets, ledger.Kind(r.Kind))
	})
}

func (b *Book) kinds(requests []blueprint.Request) string {
	return b.Terms(distinct(each(requests, func(r blueprint.Request) string { return r.Kind })))
}

// sequenceDiagram follows the entry page, then each screen that adds a call or a form.
func (b *Book) sequenceDiagram() *diagram.Diagram {
	const maxMessages, maxParticipants = 32, 4
	d := &diagram.Diagram{Form: diagram.Sequence}
	browser := d.Add(diagram.Node{Title: b.T("diagram.browser")})
	hosts := map[string]int{}
	participant := func(host string) int {
		if _, ok := hosts[host]; !ok && len(hosts) >= maxParticipants {
			host = b.T("diagram.other-hosts")
		}
		if _, ok := hosts[host]; !ok {
			hosts[host] = d.Add(diagram.Node{Title: host, Class: diagram.Fact})
		}
		return hosts[host]
	}
	exchange := func(host, request, reply string) {
		d.Join(diagram.Edge{From: browser, To: participant(host), Label: request, Refused: reply == ""})
		if reply != "" {
			d.Join(diagram.Edge{From: participant(host), To: browser, Label: reply, Dashed: true})
		}
	}
	calls := map[string][]*blueprint.Request{}
	for _, r := range b.calls() {
		for _, id := range r.Screens {
			calls[id] = append(calls[id], &r)
		}
	}
	site, drawn, left := participant(b.Host()), map[string]bool{}, 0
	if len(b.Screens) == 0 {
		exchange(b.Host(), "GET "+b.local(b.Site.URL)+b.T("diagram.not-captured"), "")
	}
	for i, s := range b.screensByWorth() {
		opened := false
		open := func() {
			if !opened {
				opened = true
				exchange(b.Host(), "GET "+b.routeOf(s), "HTML")
			}
		}
		// fresh reports whether a message is new and has room, and then opens its screen.
		fresh := func(message string) bool {
			if drawn[message] {
				return false
			}
			if drawn[message] = true; len(d.Edges) >= maxMessages {
				left++
				return false
			}
			open()
			return true
		}
		if i == 0 {
			open()
			if files := b.filesFrom(b.Host()); len(files) > 0 {
				exchange(b.Host(), b.T("diagram.get-static-files"), b.kinds(files))
			}
		}
		for _, r := range calls[s.ID] {
			if !fresh(b.endpoint(*r)) {
				continue
			}
			if request := r.Method + " " + target(*r); r.Status == 0 {
				exchange(r.Host, request+b.T("diagram.not-sent"), "")
			} else {
				exchange(r.Host, request, b.outcome(*r)+" "+cmp.Or(b.sample(r.Entities, 3), r.ContentType))
			}
		}
		for _, f := range s.Forms {
			action := b.local(f.Action)
			if message := cmp.Or(strings.ToUpper(f.Method), "GET") + " " + action; action != "" && fresh(message) {
				exchange(cmp.Or(hostOf(f.Action), b.Host()), message+b.T("diagram.form-not-sent"), "")
			}
		}
	}
	if left > 0 {
		d.Join(diagram.Edge{From: browser, To: site, Label: b.T("diagram.and-more", left)})
	}
	return d
}

func (b *Book) entityDiagram() *diagram.Diagram {
	const maxEntities, maxFields = 16, 12
	d := &diagram.Diagram{Form: diagram.Entities}
	places := map[string]int{}
	for _, e := range head(b.DataModel.Entities, maxEntities) {
		fields := each(head(e.Fields, maxFields), func(f blueprint.Field) diagram.Field {
			return diagram.Field{Name: f.Name, Type: f.Type, Key: map[string]string{"primary": "PK", "foreign": "FK"}[f.Key]}
		})
		node := diagram.Node{Title: e.Name, Class: diagram.Inference, Fields: fields}
		if rest := len(e.Fields) - maxFields; rest > 0 {
			node.Note = b.T("diagram.some-fields", maxFields, len(e.Fields))
		}
		places[e.Name] = d.Add(node)
	}
	for _, r := range b.DataModel.Relations {
		from, hasFrom := places[r.From]
		to, hasTo := places[r.To]
		if hasFrom && hasTo && len(d.Edges) < 2*maxEntities {
			d.Join(diagram.Edge{From: from, To: to, Label: r.Field, FromMany: strings.HasPrefix(r.Cardinality, "many"), ToMany: strings.HasSuffix(r.Cardinality, "many")})
		}
	}
	if len(d.Nodes) == 0 {
		d.Add(diagram.Node{Title: b.T("diagram.no-entity"), Class: diagram.Gap})
	}
	return d
}
