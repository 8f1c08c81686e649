// Package plan decides, once, what a site's API means: which resources it has, what each endpoint
// does with them, and who may call it. The server, the client and the pages are printed from that.
package plan

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Plan is a project's backend.
type Plan struct {
	Resources []*Resource
	// Accounts are the original's own endpoints for logging in and for renewing a token.
	Accounts []*Operation
	// Unbuilt are the endpoints whose meaning is unknown.
	Unbuilt []*blueprint.Endpoint
	// HasLogin is true where a captured page has a login form, and SignUp where a visitor could make an account.
	HasLogin, SignUp bool
	// Guarded is true where the captured pages were behind a login.
	Guarded bool

	Options
	source  *blueprint.Blueprint
	callsOf map[*blueprint.Endpoint][]Call
	names   *naming.Scope
}

// Options say what a plan may take from the site.
type Options struct {
	// Original is true where the seeds are the site's own records.
	Original bool
	// Calls are the answers that the pages got.
	Calls []Call
}

// Call is an answer to one of a page's requests.
type Call struct {
	api.Part
	// Page is the address of the page's render.
	Page string
}

// Access is who may call an operation.
type Access byte

// The kinds of access, from the widest on.
const (
	Anyone Access = iota
	LoggedIn
	Owner
)

// reserved are the names of the modules and the variables that stand beside a resource's.
var reserved = strings.Fields("client fields request requests resource resources routes session sessions shapes seeds types store query input page row answer endpoints models " +
	"index integer text real now today param test")

// New plans the resources that a blueprint's endpoints and entities show.
func New(b *blueprint.Blueprint, o Options) *Plan {
	p := &Plan{Options: o, source: b, callsOf: callsByEndpoint(b, o.Calls), names: naming.NewScope(naming.Camel, reserved...)}
	if login := b.Login; login != nil {
		p.SignUp = login.SignUp != nil
	}
	login := b.Site.Overrides.Login
	p.Guarded = login != "" && (b.Login != nil || login != authz.ByRecording)
	understood := map[*blueprint.Endpoint]bool{}
	for i := range b.DataModel.Entities {
		if r := p.resourceOf(&b.DataModel.Entities[i]); r != nil {
			p.Resources = append(p.Resources, r)
		}
	}
	p.relate()
	for _, r := range p.Resources {
		p.explain(r)
		for _, op := range r.Operations {
			understood[op.Endpoint] = true
		}
	}
	for _, e := range p.endpoints() {
		if op := p.accountOperation(e); op != nil {
			p.Accounts = append(p.Accounts, op)
		} else if !understood[e] {
			p.Unbuilt = append(p.Unbuilt, e)
		}
	}
	for _, r := range p.Resources {
		p.complete(r)
	}
	return p
}

// HasServer reports whether there is anything for a server to do.
func (p *Plan) HasServer() bool {
	return len(p.Resources) > 0 || p.Guarded || len(p.Accounts) > 0 || p.HasLogin
}

// Nouns are the resources' names, which are nobody's data.
func (p *Plan) Nouns() (nouns []string) {
	for _, r := range p.Resources {
		nouns = append(nouns, r.One, r.Many)
	}
	return nouns
}

// Paths are those of all the server's routes.
func (p *Plan) Paths() (paths []string) {
	operations := slices.Clone(p.Accounts)
	for _, r := range p.Resources {
		operations = append(operations, r.Operations...)
	}
	for _, op := range operations {
		paths = append(paths, op.Path)
	}
	for _, e := range p.Unbuilt {
		paths = append(paths, e.Path)
	}
	return paths
}

// HasPrivateSeeds reports whether the seeds hold real records that the original showed only to a user.
func (p *Plan) HasPrivateSeeds() bool {
	return p.Original && slices.ContainsFunc(p.Resources, func(r *Resource) bool { return len(r.Records) > 0 && r.Plain[List].Access != Anyone })
}

// endpoints are those with a known address, without the JSON files that a static host serves.
func (p *Plan) endpoints() (all []*blueprint.Endpoint) {
	for i := range p.source.API.Endpoints {
		e := &p.source.API.Endpoints[i]
		isFile := path.Ext(e.Path) == ".json" && e.Method == http.MethodGet && len(e.Parameters) == 0
		if !isFile && !e.UnknownBase && strings.HasPrefix(e.Path, "/") {
			all = append(all, e)
		}
	}
	return all
}

// IsApp tells an application whose server renders its records from a site whose pages are its content.
func (p *Plan) IsApp() bool {
	login := p.source.Login
	postsLogin := login != nil && login.Form != nil && login.Form.Method == http.MethodPost
	return p.Guarded || (p.source.Product.Kind == blueprint.App && postsLogin)
}

// guard is the access that stands for "the original asked for a session". Whoever signs up must not see a stranger's real records.
func (p *Plan) guard() Access {
	if p.SignUp && p.Original && p.Guarded {
		return Owner
	}
	return LoggedIn
}

// accessOf keeps an operation open only where the original answered it to a visitor.
func (p *Plan) accessOf(e *blueprint.Endpoint, kind Kind) Access {
	if e.Success() != nil && !e.Access.NeedsSession() && !p.Guarded {
		return Anyone
	} else if kind == List || kind == Get || kind == Create {
		return p.guard()
	}
	return Owner // nothing shows whose record is whose
}

// Named returns the resource of an entity, or nil.
func (p *Plan) Named(entity string) *Resource {
	if i := slices.IndexFunc(p.Resources, func(r *Resource) bool { return r.Entity != nil && r.Entity.Name == entity }); i >= 0 {
		return p.Resources[i]
	}
	return nil
}

// FormAt returns what the blueprint says of the form on a page that has most of these fields.
func (p *Plan) FormAt(address string, names []string) (found blueprint.Form) {
	best := 0
	for _, screen := range p.source.Screens {
		for _, form := range screen.Forms {
			shared := len(slices.DeleteFunc(slices.Clone(form.Fields), func(f blueprint.FormField) bool { return !slices.Contains(names, f.Name) }))
			if screen.URL == address {
				shared *= 2
			}
			if shared > best && shared >= len(names)/2 {
				best, found = shared, form
			}
		}
	}
	return found
}

// IsLoginPage reports whether a page is there for logging in, and does not merely have a form for it.
func (p *Plan) IsLoginPage(address string) bool {
	return p.source.Login != nil && slices.ContainsFunc(p.source.Screens, func(s blueprint.Screen) bool { return s.URL == address && s.ID == p.source.Login.Screen })
}
