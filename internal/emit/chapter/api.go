package chapter

import (
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// uncalled lists what only the scripts name, and the router's paths.
func (p *page) uncalled() {
	named := where(p.API.Endpoints, func(e blueprint.Endpoint) bool { return e.Usage == blueprint.Named })
	p.subsection("api.named-heading")
	table(p, p.Each("api.named-columns"), named, 2*many, "api", func(e blueprint.Endpoint) []doc.Text {
		var sends []string
		for _, parameter := range e.Parameters {
			if parameter.In == blueprint.InQuery {
				sends = append(sends, "?"+parameter.Name)
			}
		}
		if e.Body != nil {
			for _, m := range e.Body.Fields {
				sends = append(sends, m.Key)
			}
		}
		return []doc.Text{code(e.String()), doc.Plain(protocolNames[e.Protocol]), listed(p.Book, sends, some, code), p.Basis(e.Refs)}
	})
	p.waiting = nil
	p.subsection("api.routes")
	table(p, p.Each("api.route-columns"), p.API.Routes, 2*many, "api", func(r blueprint.Route) []doc.Text {
		return []doc.Text{code(r.Path), doc.Plain(strconv.Itoa(len(r.Screens))), p.Basis(r.Refs)}
	})
	p.waiting = nil
}

var protocolNames = map[blueprint.Protocol]string{
	blueprint.REST: "HTTP", blueprint.GraphQL: "GraphQL", blueprint.TRPC: "tRPC", blueprint.RPC: "RPC",
	blueprint.WebSocket: "WebSocket", blueprint.EventStream: "Server-Sent Events",
}

// streamKind says whether a request is a WebSocket or an event stream, and is empty for any other.
func (b *Book) streamKind(r blueprint.Request) string {
	prefix, _, _ := strings.Cut(r.URLPattern, "[")
	for _, e := range b.API.Endpoints {
		if before, _, _ := strings.Cut(e.Path, "{"); e.Protocol.IsStream() && before == prefix && (r.Kind == "stream" || r.ContentType == "text/event-stream") {
			return protocolNames[e.Protocol]
		}
	}
	return ""
}

// fieldType is such as string? or open | done.
func fieldType(f blueprint.Field) string {
	if f.Enum != nil {
		f.Type = strings.Join(f.Enum, " | ")
	}
	if f.Optional {
		f.Type += "?"
	}
	return f.Type
}
