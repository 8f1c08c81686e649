package main

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// figures are symptoms of how a React and Tailwind project's source differs from what people write.
// Stock primitives under components/ui are left out, but for the CSS and the names.
type figures struct {
	files, markupKB, cssKB float64
	classesPerElement      float64
	// repeatedClasses is the share of classes in runs that are written again and again, and offScaleClasses that with a value of their own.
	repeatedClasses, offScaleClasses float64
	elementsPerFile, mostProps       float64
	// fillerNames counts names such as OtherCard, which tell nothing.
	fillerNames float64
	// squeeze is how many times smaller the markup compresses, which grows with repetition.
	squeeze float64
}

var (
	notSource = []string{"node_modules", "dist", "build", "out", ".next", ".react-router", ".git", "public"}

	quoted    = regexp.MustCompile("\"([^\"\n]*)\"|'([^'\n]*)'|`([^`]*)`")
	utility   = regexp.MustCompile(`^!?-?[a-z@*\[][\pL\pN_:/.\[\]()%,#&>*+=!@'-]*$`)
	common    = regexp.MustCompile(`(^|:)-?(flex|grid|block|hidden|relative|absolute|fixed|(p|m)[xytblrse]?-|(text|bg|border|rounded|gap|w|h|size|font|items|justify|site)-)`)
	offScale  = regexp.MustCompile(`-\[|^\[|\d(px|x|em|vw|vh)\b|(^|:)site-`)
	element   = regexp.MustCompile(`<[A-Za-z][\w.]*[\s/>]`)
	propsType = regexp.MustCompile(`(?s)(?:type \w*Props(?:<[^>]*>)? = [^;{]*|interface \w*Props[^{]*)\{(.*?)\n\}`)
	prop      = regexp.MustCompile(`(?m)^  \w+\??:`)
	name      = regexp.MustCompile(`[\pL\pN_-]+`)
	filler    = regexp.MustCompile(`(^|[^A-Za-z])(other|extra|further|another)[A-Z-]|(Other|Extra|Further|Another)[A-Z]`)
)

func measure(project fs.FS) (*figures, error) {
	f := &figures{}
	var markup []string
	fillers := map[string]bool{}
	err := fs.WalkDir(project, ".", func(file string, entry fs.DirEntry, err error) error {
		kind := path.Ext(file)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(notSource, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".tsx", ".ts", ".css"}, kind):
			return nil
		}
		data, err := fs.ReadFile(project, file)
		f.files++
		if kind == ".css" {
			f.cssKB += float64(len(data)) / 1000
		} else if kind == ".tsx" && !slices.Contains(strings.Split(file, "/"), "ui") {
			markup = append(markup, string(data))
		}
		for _, word := range name.FindAllString(string(data), -1) {
			if filler.MatchString(word) {
				fillers[word] = true
			}
		}
		return err
	})
	f.fillerNames = float64(len(fillers))
	f.readMarkup(strings.Join(markup, "\n"), len(markup))
	return f, err
}

func (f *figures) readMarkup(source string, files int) {
	lists := classLists(source)
	classes := slices.Concat(lists...)
	elements := max(1, len(element.FindAllString(source, -1)))
	f.classesPerElement, f.elementsPerFile = ratio(len(classes), elements), ratio(elements, files)
	f.repeatedClasses = ratio(repeated(lists), len(classes))
	onScale := slices.DeleteFunc(slices.Clone(classes), offScale.MatchString)
	f.offScaleClasses = ratio(len(classes)-len(onScale), len(classes))
	for _, body := range propsType.FindAllStringSubmatch(source, -1) {
		f.mostProps = max(f.mostProps, float64(len(prop.FindAllString(body[1], -1))))
	}
	plain := strings.Join(strings.Fields(source), " ")
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // the level is valid
	_, _ = packer.Write([]byte(plain))                              // a buffer takes everything
	_ = packer.Close()
	f.markupKB, f.squeeze = float64(len(plain))/1000, ratio(len(plain), packed.Len())
}

func ratio(a, b int) float64 { return float64(a) / float64(max(1, b)) }

// classLists are the strings that read as Tailwind classes.
func classLists(source string) (lists [][]string) {
	for _, match := range quoted.FindAllStringSubmatch(source, -1) {
		words := strings.Fields(cmp.Or(match[1:]...))
		allUtilities := !slices.ContainsFunc(words, func(word string) bool { return !utility.MatchString(word) })
		if allUtilities && slices.ContainsFunc(words, common.MatchString) {
			lists = append(lists, words)
		}
	}
	return lists
}

// repeated counts the classes that stand in a run of four which, in any order, is written six times or more.
func repeated(lists [][]string) (classes int) {
	const length, often = 4, 6
	runsOf := func(words []string) (runs []string) {
		for i := 0; i+length <= len(words); i++ {
			runs = append(runs, strings.Join(slices.Compact(slices.Sorted(slices.Values(words[i:i+length]))), " "))
		}
		return runs
	}
	seen := map[string]int{}
	for _, words := range lists {
		for _, run := range runsOf(words) {
			seen[run]++
		}
	}
	for _, words := range lists {
		covered := map[string]bool{}
		for _, run := range runsOf(words) {
			for word := range strings.FieldsSeq(run) {
				covered[word] = covered[word] || seen[run] >= often
			}
		}
		maps.DeleteFunc(covered, func(_ string, is bool) bool { return !is })
		classes += len(covered)
	}
	return classes
}
