package client

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// maxLines is the length past which a module becomes a folder.
const maxLines = 250

// declaration is a type or a function. Those of one group stay in one file as long as they fit.
type declaration struct {
	name, group string
	write       func(*tsx.File)
}

// module is one file or, if that would be too long, a folder of files and one that exports them all.
type module struct{ name, folder, export string }

// write notes in homes where each declaration went, before any is written, since they refer to each other.
func (m module) write(declarations []*declaration, homes map[string]string) map[string][]byte {
	for _, d := range declarations {
		homes[d.name] = m.name
	}
	for {
		files, tooLong := map[string]*tsx.File{}, map[string]bool{}
		for _, d := range declarations {
			if files[homes[d.name]] == nil {
				files[homes[d.name]] = &tsx.File{Path: homes[d.name] + ".ts"}
			}
			d.write(files[homes[d.name]])
		}
		written := map[string][]byte{}
		for name, f := range files {
			written["src/"+f.Path] = f.Bytes()
			tooLong[name] = lines(written["src/"+f.Path]) > maxLines
		}
		if !m.split(declarations, homes, tooLong) {
			if len(files) > 0 && files[m.name] == nil {
				written["src/"+m.name+".ts"] = m.index(slices.Sorted(maps.Keys(files)))
			}
			return written
		}
	}
}

// split moves the declarations of each file that is too long: from the module to their groups, and from a group to a file each.
func (m module) split(declarations []*declaration, homes map[string]string, tooLong map[string]bool) (moved bool) {
	for _, d := range declarations {
		home := homes[d.name]
		if group := m.folder + "/" + d.group; tooLong[home] && home == m.name {
			homes[d.name], moved = group, true
		} else if tooLong[home] && home == group {
			homes[d.name], moved = group+"/"+d.name, true
			if assets.IsDeviceName(d.name) {
				homes[d.name] += "_"
			}
		}
	}
	return moved
}

func (m module) index(modules []string) []byte {
	var b bytes.Buffer
	for _, name := range modules {
		b.WriteString(m.export + " from " + tsx.Quote("./"+strings.TrimPrefix(name, m.name[:strings.LastIndexByte(m.name, '/')+1])) + ";\n")
	}
	return b.Bytes()
}

func lines(data []byte) int { return bytes.Count(data, []byte("\n")) }
