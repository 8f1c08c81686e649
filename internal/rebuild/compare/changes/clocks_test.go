package changes

import (
	"testing"
	"time"
)

func TestOnlyTheTimeOfAVisitIsNoChange(t *testing.T) {
	earlier, later := time.Date(2026, 3, 6, 23, 7, 0, 0, time.UTC), time.Date(2026, 4, 9, 4, 51, 0, 0, time.UTC)
	for _, c := range []struct {
		before, after string
		changed       bool
	}{
		{"Fri, 06 Mar 2026 23:07:02 GMT", "Thu, 09 Apr 2026 04:51:40 GMT", false},
		{"2026年3月7日（土） 8時07分", "2026年4月9日（木） 13時51分", false},
		{"It is 4:37 AM in Delhi", "It is 10:21 AM in Delhi", false},
		{"Posted 3 minutes ago, in 0.021 s", "Posted a month ago, in 0.130 s", false},
		{"3分前", "1か月前", false},
		{"Open from 9:00", "Open from 10:00", true},
		{"Closed on 2026-05-01", "Closed on 2026-05-02", true},
		{"予約は3日前まで", "予約は7日前まで", true},
		{"£18.50", "£81.50", true},
		{"03-1234-5678", "03-1234-5679", true},
	} {
		a, b := withoutClocks([]string{c.before}, earlier)[0], withoutClocks([]string{c.after}, later)[0]
		if (a != b) != c.changed {
			t.Errorf("%q and %q read as %q and %q", c.before, c.after, a, b)
		}
	}
}
