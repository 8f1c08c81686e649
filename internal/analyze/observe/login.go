package observe

import "github.com/extract-system-blueprint/esb/internal/model/blueprint"

// Login is what the crawl's own login by password showed.
type Login struct {
	// URL is that of the login page.
	URL      string
	Forms    []Fact[blueprint.Form]
	Links    Fact[[]Link]
	Requests Fact[[]Exchange]
	// Changed names the cookies and storage items that the login set.
	Changed Fact[Storage]
}

func (c *collector) readLogin(id string) error {
	if id == "" {
		return nil
	}
	s, err := Open(c.store, id)
	if err != nil {
		return err
	}
	l := &Login{URL: blueprint.MaskURL(s.render.FinalURL), Links: links.take(s, whole), Requests: requests.take(s, whole), Changed: storage.take(s, whole)}
	if document, err := s.page(); err == nil {
		l.Forms = keep(c, formFacts(s, document)...)
	}
	c.add(l.Links.record, l.Requests.record, l.Changed.record)
	c.listFiles(&Page{Screen: &Screen{Requests: []Fact[[]Exchange]{l.Requests}}})
	c.Login = l
	return s.failure
}
