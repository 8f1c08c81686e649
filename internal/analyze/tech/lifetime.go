package tech

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ending says that the makers of a technology mend no version below one after a day.
type ending struct{ name, below, day string }

// endings hold the makers' announced dates, so that a blueprint is judged by the day of its visit.
var endings = []ending{
	{"jQuery", "3", "2016-12-31"},
	{"Bootstrap", "5", "2023-01-01"},
	{"AngularJS", "2", "2021-12-31"},
	{"Vue.js", "3", "2023-12-31"},
	{"Nuxt", "3", "2024-06-30"},
	{"Angular", "18", "2025-05-31"},
	{"Angular", "19", "2025-11-30"},
	{"Angular", "20", "2026-05-31"},
	{"Drupal", "10", "2025-01-05"},
	{"Apache HTTP Server", "2.4", "2017-12-31"},
	{"Microsoft IIS", "10", "2023-10-10"},
	{"PHP", "8.0", "2022-11-28"},
	{"PHP", "8.1", "2023-11-26"},
	{"PHP", "8.2", "2025-12-31"},
	{"PHP", "8.3", "2026-12-31"},
	{"PHP", "8.4", "2027-12-31"},
	{"PHP", "8.5", "2028-12-31"},
	{"Python", "3.9", "2024-10-31"},
	{"Python", "3.10", "2025-10-31"},
	{"Python", "3.11", "2026-10-31"},
	{"Python", "3.12", "2027-10-31"},
	{"Python", "3.13", "2028-10-31"},
	{"Ruby", "3.2", "2025-03-31"},
	{"Ruby", "3.3", "2026-03-31"},
}

// Unmaintained reports whether the makers had ended a version by a time. "PHP 8" may be any 8.x, so it has not ended.
func Unmaintained(name, version string, at time.Time) bool {
	return slices.ContainsFunc(endings, func(e ending) bool {
		return e.name == name && at.UTC().Format(time.DateOnly) > e.day && isBelow(version, e.below)
	})
}

func isBelow(version, limit string) bool {
	have, want := numbers(version), numbers(limit)
	shared := min(len(have), len(want))
	return slices.Compare(have[:shared], want[:shared]) < 0
}

func numbers(version string) (list []int) {
	release, _, _ := strings.Cut(version, "-")
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		list = append(list, n)
	}
	return list
}
