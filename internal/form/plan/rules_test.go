package plan

import (
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/form/page"
)

// planned returns the plan for a form as its actions, parted by "|".
func planned(t *testing.T, source string, inquiry Inquiry) string {
	t.Helper()
	p, err := page.Parse([]byte(source))
	if err == nil {
		_, err = Make(p.Elements, inquiry)
	}
	if err != nil {
		t.Fatal(err)
	}
	var actions []string
	for _, e := range p.Elements {
		actions = append(actions, actionOf(e))
	}
	return strings.Join(actions, "|")
}

// The last field of each form gets its kind only through the rule.
func TestEachWeighingRuleDecidesACase(t *testing.T) {
	cases := map[string]struct {
		form string
		want kind
	}{
		"a heading speaks for a box without a label":       {`<input name=x><p><input>会社名</p>`, kindCompany},
		"an unknown label asks for something else":         {`<label>好きな色<input name=xx_tel_zz></label>`, kindOther},
		"the form's title labels no box":                   {`<h2>お問い合わせ</h2><input name=email>`, kindEmail},
		"a textarea takes the message":                     {`<textarea></textarea>`, kindMessage},
		"a list of regions is part of an address":          {`<select><option>東京都<option>大阪府</select>`, kindAddress},
		"a list of countries asks where the sender is":     {`Where are you?<select><option>Canada<option>Japan</select>`, kindCountry},
		"the address follows both halves of a postal code": {`〒<input name=zip>-<input name=zip><br><input name=zip>`, kindAddress},
		"type=email": {`<input type=email>`, kindEmail},
		"type=url":   {`<input type=url>`, kindURL},
		"type=tel":   {`<input type=tel>`, kindPhone},
		"a date, a file or a CAPTCHA is no detail":                  {`お名前<input type=date>`, kindOther},
		"a postal code is part of an address":                       {`住所<input maxlength=8>`, kindPostal},
		"a way to reach someone need not be a phone":                {`連絡先<input placeholder="a@example.com">`, kindEmail},
		"type=number takes only digits":                             {`会社名<input type=number>`, kindNone},
		"a reading is of the name":                                  {`フリガナ<input>`, kindName},
		"an e-mail address is repeated or halved":                   {`<p>メール<input><p>もう一度<input>`, kindEmail},
		"a likely address follows its postal code":                  {`<p>郵便番号<input><input id=addr></p>`, kindAddress},
		"an address's heading covers the box after its postal code": {`住所<input name=zip><br><input>`, kindAddress},
		"a number goes on in a short box":                           {`FAX<input>-<input name=tel>`, kindFax},
		"a sample tells a company's later boxes apart":              {`<dl><dt>会社名<dd><input><input placeholder="採用部"></dl>`, kindDepartment},
		"a bare box goes on from the one before":                    {`お名前<input><input>`, kindName},
	}
	lastKind := func(source string) kind {
		p, err := page.Parse([]byte("<form>" + source))
		if err != nil {
			t.Fatal(err)
		}
		weighed := &planner{members: p.Elements}
		weighed.classify()
		return weighed.fields[len(weighed.fields)-1].kind
	}
	for i, rules := range stages {
		for j, r := range rules {
			c := cases[r.name]
			if c.form == "" {
				t.Fatalf("%q has no case", r.name)
			}
			got := lastKind(c.form)
			stages[i] = slices.Delete(slices.Clone(rules), j, j+1)
			without := lastKind(c.form)
			if stages[i] = rules; got != c.want || without == c.want {
				t.Errorf("%s: got %q, and %q without the rule; want %q only with it", r.name, got, without, c.want)
			}
		}
	}
}

func TestEachSpillDecidesACase(t *testing.T) {
	const whole = "東京都港区芝公園4-2-8 みなとビル5F"
	cases := map[string][2]string{
		"a box labelled as the address starts earlier":         {`住所（番地）<input>`, whole},
		"a bare box under an address's heading starts earlier": {`<dl><dt>住所<dd><input name=zip><input placeholder="番地"></dl>`, "105-0011|" + whole},
		"a Japanese town comes with its city":                  {`<p>都道府県<input><p>番地<input>`, "東京都|港区芝公園4-2-8 みなとビル5F"},
		"the street and the building are never dropped":        {`<p>市区町村<input><p>番地<input>`, "港区|芝公園4-2-8 みなとビル5F"},
		"a box asks for its part and onwards":                  {`市区町村以降<input>`, "港区芝公園4-2-8 みなとビル5F"},
		"no gap is left before the building":                   {`<p>市区町村<input><p>建物名<input>`, "港区芝公園4-2-8|みなとビル5F"},
		"a box labelled as the address goes on to the town":    {`住所<input placeholder="東京都新宿区">`, whole},
	}
	inquiry := inquiryFor(t, "")
	inquiry.Width = Keep
	for _, table := range []*[]spill{&spillsForward, &spillsBack} {
		rules := *table
		for i, r := range rules {
			source, want := "<form>"+cases[r.name][0], cases[r.name][1]
			got := planned(t, source, inquiry)
			*table = slices.Delete(slices.Clone(rules), i, i+1)
			without := planned(t, source, inquiry)
			if *table = rules; got != want || without == want {
				t.Errorf("%s: got %q, and %q without the rule; want %q only with it", r.name, got, without, want)
			}
		}
	}
}
