package changes

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// clock stands for what a page says only because of when it was loaded.
const clock = "…"

var (
	timeOfDay = regexp.MustCompile(`(?i)\d{1,2}[:時](\d\d?)(:\d\d(?:[.,]\d+)?|分\d\d?秒)?分?(?:\s?[ap]m\b)?`)
	// passing matches how long ago something was, how long the server took, a Unix time and a request's id.
	passing = regexp.MustCompile(`(?i)\b(\d+|an?|a few) (second|minute|hour|day|week|month|year)s? ago\b|\bjust now\b|\d+ ?(秒|分|時間|日|週間|[かヶ]月)前([^まに]|$)|` +
		`\b\d+\.\d+ ?(ms|s|secs?|seconds)\b|\b\d+ ?ms\b|\b1\d{9}(\d{3})?\b|\b[0-9a-f]{16,}\b|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)
	weekday     = regexp.MustCompile(`\b(Mon|Tues?|Wed(nes)?|Thu(rs)?|Fri|Sat(ur)?|Sun)(day)?\b|[(（][月火水木金土日][)）]|[月火水木金土日]曜日`)
	dateLayouts = []string{
		"2006-01-02", "2006/01/02", "2006/1/2", "2006.01.02", "01/02/2006", "1/2/2006", "02/01/2006", "02.01.2006", "2006年01月02日", "2006年1月2日",
		"January 2, 2006", "Jan 2, 2006", "Jan. 2, 2006", "02 Jan 2006", "2 January 2006", "2 Jan 2006", "Jan 02 2006",
	}
)

// withoutClocks blanks the date and time of a visit, in any time zone, and what else changes by the moment.
// Other dates and times, such as opening hours, stay.
func withoutClocks(texts []string, moments ...time.Time) []string {
	var dates []string
	for _, layout := range dateLayouts {
		for _, zone := range []time.Duration{-12 * time.Hour, 0, 14 * time.Hour} {
			dates = append(dates, moments[0].UTC().Add(zone).Format(layout), clock)
		}
	}
	today := strings.NewReplacer(dates...)
	steady := make([]string, len(texts))
	for i, text := range texts {
		if undated := today.Replace(text); undated != text {
			text = weekday.ReplaceAllString(undated, clock)
		}
		text = timeOfDay.ReplaceAllStringFunc(text, func(match string) string {
			if isNow(timeOfDay.FindStringSubmatch(match), moments) {
				return clock
			}
			return match
		})
		steady[i] = passing.ReplaceAllString(text, clock)
	}
	return steady
}

// isNow takes the groups of timeOfDay. One with seconds is a clock's. Time zones differ by hours and halves.
func isNow(groups []string, moments []time.Time) bool {
	minute, _ := strconv.Atoi(groups[1]) // they are digits
	return groups[2] != "" || slices.ContainsFunc(moments, func(at time.Time) bool { return (minute-at.UTC().Minute()+61)%30 <= 2 })
}
