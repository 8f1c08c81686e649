package infer

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jinzhu/inflection"
)

var nameWord = regexp.MustCompile(`\p{Lu}+\p{Ll}*\d*|[\p{Ll}\p{Lo}\p{Lm}\d]+`)

// words splits a key in any case style into lower-case words.
func words(key string) []string {
	found := nameWord.FindAllString(key, 12)
	for i := range found {
		found[i] = strings.ToLower(found[i])
	}
	return found
}

// fold makes createdAt, created_at and "Created at" equal.
func fold(key string) string { return strings.Join(words(key), "") }

// entityName turns a key such as order_items or allPosts into OrderItem or Post.
func entityName(key string) string {
	parts := words(key)
	if len(parts) > 1 && slices.Contains(strings.Fields("all get list fetch my search find create update add featured latest recent related popular current initial"), parts[0]) {
		parts = parts[1:]
	}
	if n := len(parts); n > 1 && slices.Contains(strings.Fields("list data collection connection detail details info table form add edit new create"), parts[n-1]) {
		parts = parts[:n-1]
	}
	var name strings.Builder
	for i, part := range parts {
		if i == len(parts)-1 && part != "media" && part != "data" {
			part = inflection.Singular(part)
		}
		if letters := []rune(part); len(letters) > 0 {
			name.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return brief(strings.TrimSuffix(name.String(), "一覧"), 40)
}

// vagueSegment matches the parts of a path that name no kind of thing.
var vagueSegment = regexp.MustCompile(`^(?i)(|\[.*|\*|v\d+|api|rest|graphql|ajax|json|wp-json|index|default|home|list|all|get|show|view|detail|details|new|add|create|edit|update|change|save|submit|send|confirm|search|query|data|latest|featured|popular|recent|tables?|forms?|pages|dashboard|admin|en|ja)$`)

// resource is the last part of a route that names a kind of thing, or "".
func resource(route string) string {
	segments := strings.FieldsFunc(route, func(r rune) bool { return r == '/' || r == '#' || r == '!' })
	for _, segment := range slices.Backward(segments) {
		if segment = strings.TrimSuffix(segment, path.Ext(segment)); !vagueSegment.MatchString(segment) {
			return segment
		}
	}
	return ""
}
