package tech

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ending says that the makers of a technology mend no version below one after a day.
type ending struct{ name, below, day string }

// endings hold the last days of security fixes, each technology's in the order of its versions, as endoflife.date lists them.
// For jQuery 1 and 2 it gives no day, and ours is the end of the year in which 3 came out. IIS ends with its Windows Server.
var endings = []ending{
	{"jQuery", "3", "2016-12-31"},
	{"Bootstrap", "4", "2019-07-24"},
	{"Bootstrap", "5", "2023-01-01"},
	{"AngularJS", "2", "2021-12-31"},
	{"Vue.js", "3", "2023-12-31"},
	{"Nuxt", "3", "2024-06-30"},
	{"Nuxt", "4", "2026-07-31"},
	{"Angular", "16", "2024-05-18"},
	{"Angular", "17", "2024-11-08"},
	{"Angular", "18", "2025-05-15"},
	{"Angular", "19", "2025-11-21"},
	{"Angular", "20", "2026-05-19"},
	{"Angular", "21", "2026-11-28"},
	{"Angular", "22", "2027-06-30"},
	{"Angular", "23", "2028-06-30"},
	{"Next.js", "13", "2022-11-21"},
	{"Next.js", "14", "2024-12-21"},
	{"Next.js", "15", "2025-10-26"},
	{"Next.js", "16", "2026-10-21"},
	{"Drupal", "8", "2025-01-05"},
	{"Drupal", "9", "2021-11-02"},
	{"Drupal", "10", "2023-11-01"},
	{"Drupal", "11", "2026-12-16"},
	{"Apache HTTP Server", "2.4", "2017-07-11"},
	{"Microsoft IIS", "10", "2023-10-10"},
	{"nginx", "1.23", "2023-04-11"},
	{"nginx", "1.25", "2024-04-23"},
	{"nginx", "1.27", "2025-04-23"},
	{"nginx", "1.29", "2026-04-14"},
	{"nginx", "1.30", "2026-05-13"},
	{"PHP", "8.0", "2022-11-28"},
	{"PHP", "8.1", "2023-11-26"},
	{"PHP", "8.2", "2025-12-31"},
	{"PHP", "8.3", "2026-12-31"},
	{"PHP", "8.4", "2027-12-31"},
	{"PHP", "8.5", "2028-12-31"},
	{"PHP", "8.6", "2029-12-31"},
	{"Python", "3.9", "2024-10-07"},
	{"Python", "3.10", "2025-10-31"},
	{"Python", "3.11", "2026-10-31"},
	{"Python", "3.12", "2027-10-31"},
	{"Python", "3.13", "2028-10-31"},
	{"Python", "3.14", "2029-10-31"},
	{"Ruby", "3.2", "2025-03-26"},
	{"Ruby", "3.3", "2026-03-31"},
	{"Ruby", "3.4", "2027-03-31"},
}

// Unmaintained reports whether the makers had ended a version by a time. "PHP 8" may be any 8.x, so it has not ended.
// Only the nearest ending above the version counts, since Drupal 7 outlived 8 and 9.
func Unmaintained(name, version string, at time.Time) bool {
	i := slices.IndexFunc(endings, func(e ending) bool { return e.name == name && isBelow(version, e.below) })
	return i >= 0 && at.UTC().Format(time.DateOnly) > endings[i].day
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
