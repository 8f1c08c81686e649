package check

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
)

const sample = `<form><dl><dt>お名前<dd>姓<input name=a>名<input name=a><dt>住所<dd>〒<input maxlength=8><input id="it's"></dl>
<label><input type=checkbox hidden><b>同意する</b></label><textarea></textarea><button>"送信" it's</button></form>`

// FuzzPlan holds the XPaths of our own plan, on any page, to the rules.
func FuzzPlan(f *testing.F) {
	f.Add(sample)
	who := person.Person{person.FamilyName: "田中", person.GivenName: "太郎", person.PostalCode: "105-0011", person.City: "港区", person.Address: "芝1-2"}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := page.Parse([]byte(source))
		if err != nil {
			return
		}
		if _, err := plan.Make(p.Elements, plan.Inquiry{Person: who, Message: "見積", Width: plan.Auto}); err != nil {
			return
		}
		text, err := jsonfile.Marshal(p.Elements)
		if err != nil {
			return
		}
		for _, breach := range Plan(text, p.Elements, p).Breaches {
			if strings.HasPrefix(breach.Rule, "xpath") {
				t.Errorf("%s: %s", breach.Message, breach.XPath)
			}
		}
	})
}

func FuzzXPath(f *testing.F) {
	for _, source := range []string{"//dt[text()='住所']/following::input[2]", "(//input)[1]", "//input[@id=" + form.Literal(`"it's"`) + "]", "//*[contains(1,"} {
		f.Add(source)
	}
	p, err := page.Parse([]byte(sample))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, source string) {
		c := &checker{elements: p.Elements, page: p}
		c.xpaths(&form.Element{Action: &form.Action{XPath: []string{source}}}, p.Elements[0])
		for _, breach := range c.Breaches {
			if breach.Rule == "" || breach.Message == "" {
				t.Errorf("a breach without a name: %+v", breach)
			}
		}
	})
}
