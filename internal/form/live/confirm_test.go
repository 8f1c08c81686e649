package live

import "testing"

func TestEachConfirmationRuleDecidesACase(t *testing.T) {
	cases := map[string]struct {
		page reading
		want bool
	}{
		"it says that nothing is sent yet":           {reading{notYet: true, done: true}, true},
		"it says that the message is sent":           {reading{done: true, review: true, echoes: true}, false},
		"it asks for a review":                       {reading{review: true, thanks: true, submitted: true}, true},
		"it gives thanks":                            {reading{thanks: true, echoes: true, early: true}, false},
		"it shows the values after a confirm button": {reading{echoes: true, early: true, submitted: true}, true},
		"it shows the values, and none has left":     {reading{echoes: true}, true},
	}
	for _, rule := range confirmationRules {
		c := cases[rule.name]
		if got, by := c.page.confirms(); got != c.want || by != rule.name {
			t.Errorf("%s: got %v by %q", rule.name, got, by)
		}
	}
	if got, by := (reading{echoes: true, submitted: true}).confirms(); got {
		t.Errorf("values shown after a send button count as a confirmation page, by %q", by)
	}
}

func TestWhichButtonConfirms(t *testing.T) {
	for name, c := range map[string]struct {
		at   placing
		page reading
		want bool
	}{
		"the end of a form without boxes": {placing{inForm: true, settled: true}, reading{submitted: true}, true},
		"a new link beside the values":    {placing{settled: true, isNew: true}, reading{echoes: true, submitted: true}, true},
		"a dialog over the form":          {placing{inForm: true, isNew: true}, reading{echoes: true}, true},
		"a dialog after a submission":     {placing{inForm: true, isNew: true}, reading{echoes: true, submitted: true}, false},
		"the form's own button again":     {placing{inForm: true}, reading{echoes: true}, false},
	} {
		if got := c.at.confirms(c.page); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
