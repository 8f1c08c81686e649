package tech

import (
	"testing"
	"time"
)

func TestUnmaintained(t *testing.T) {
	at := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	for technology, want := range map[[2]string]bool{
		{"PHP", "7.4.33"}: true, {"PHP", "8.1.31"}: true, {"PHP", "8.2.0"}: false, {"PHP", "8"}: false, {"PHP", "7"}: true, {"PHP", ""}: false,
		{"Python", "3.9.2"}: true, {"Python", "3.10.1"}: false, {"Bootstrap", "5.0.0-beta1"}: false, {"React", "0.14"}: false,
	} {
		if Unmaintained(technology[0], technology[1], at) != want {
			t.Errorf("%v: want %t", technology, want)
		}
	}
	if !Unmaintained("PHP", "8.2.0", at.AddDate(1, 0, 0)) {
		t.Error("PHP 8.2 has ended a year later")
	}
	for _, c := range []struct {
		name, version, day string
		want               bool
	}{
		{"Drupal", "9", "2023-11-02", true}, {"Drupal", "7", "2023-11-02", false}, {"Drupal", "10", "2026-12-16", false}, {"Drupal", "10", "2026-12-17", true},
		{"Angular", "20.3.1", "2026-11-29", true}, {"Next.js", "15.5.0", "2026-06-01", false}, {"Nuxt", "3.17.0", "2026-08-01", true},
		{"nginx", "1.24.0", "2024-05-01", true}, {"nginx", "1.30.0", "2026-06-01", false},
	} {
		if day, _ := time.Parse(time.DateOnly, c.day); Unmaintained(c.name, c.version, day) != c.want {
			t.Errorf("%+v", c)
		}
	}
	for _, e := range endings {
		if _, err := time.Parse(time.DateOnly, e.day); err != nil || rules().byName[e.name] == nil {
			t.Errorf("%v names no rule, or no day", e)
		}
	}
}
