package infer

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *builder) backend() {
	b.x.Backend = []blueprint.Finding{b.renderingMode(), b.apiStyle(), b.serverStack(), b.authentication,
		b.unknown(topic{blueprint.SectionBackend, "storage", say("backend.database-and-jobs")}, notVisible,
			say("backend.storage-unseen"))}
}

var procedure = regexp.MustCompile(`(?i)/trpc/|rpc|admin-ajax|\.(php|aspx?|ashx|do|cgi)$`)

func apiStyleOf(e *api.Endpoint) (value string, name text) {
	answer := e.Success()
	switch {
	case entity.IsPlumbingFile(e.Path):
	case e.Protocol == blueprint.GraphQL:
		return "graphql", lang.Verbatim("GraphQL")
	case e.Protocol.IsStream():
		return "stream", say("backend.stream")
	case strings.HasSuffix(e.Path, ".json") && e.Method == http.MethodGet && !strings.Contains(e.Path, "/api/"):
		return "json_files", say("backend.json-files")
	case e.Protocol != blueprint.REST || procedure.MatchString(e.Path):
		return "rpc", say("backend.rpc")
	case answer != nil && answer.Shape != nil, e.Body != nil, strings.Contains(e.Path, "/api/"):
		return "rest", say("backend.rest")
	}
	return "", text{}
}

func (b *builder) apiStyle() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "api_style", say("backend.api-style")}
	calls := where(api.InOrderOfUse(b.endpoints), func(e *api.Endpoint) bool { return e.Usage != blueprint.Named })
	votes := map[string]int{}
	for _, e := range calls {
		if value, _ := apiStyleOf(e); value != "" {
			votes[value]++
		}
	}
	if len(votes) > 1 { // a stream goes with an API of any style
		delete(votes, "stream")
	}
	if len(votes) > 0 {
		style := observe.MostUsed(votes)[0]
		var name text
		var endpoints, evidence []string
		for _, e := range calls {
			if value, called := apiStyleOf(e); value == style {
				facts := e.Parts[0].Facts
				name, endpoints, evidence = called, append(endpoints, e.String()), append(evidence, facts[len(facts)-1])
			}
		}
		return b.inferred(t, style, say("backend.api-style-is", name), blueprint.High, say("backend.why-calls", list(endpoints, 3)), evidence...)
	}
	for _, p := range b.Pages {
		for _, f := range p.Forms {
			if f.Value.Method == http.MethodPost {
				return b.inferred(t, "form_posts", say("backend.form-posts"), blueprint.Low,
					say("backend.why-post-form", route(p.URL)), f.ID)
			}
		}
	}
	if !b.rendered() {
		return b.needsBrowser(t)
	}
	return b.unknown(t, noEvidence, say("backend.no-api"))
}

func (b *builder) serverStack() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "server_stack", say("backend.server-side")}
	names, evidence := b.stack("cms", "shop", "site-builder", "backend", "language", "server")
	if names == nil {
		return b.unknown(t, notVisible, say("backend.no-server-named"))
	}
	return b.inferred(t, strings.Join(names, ", "), say("backend.server-runs", list(names, 6)), blueprint.Medium,
		say("backend.why-server-named"), evidence...)
}
