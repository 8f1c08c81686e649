// Package contain keeps a fault in the work on one page from ending the run.
package contain

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Panic runs work, and returns its panic as an error that names the place in our source.
func Panic(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v (%s)", cause, origin())
		}
	}()
	work()
	return nil
}

// origin is the file and line of the innermost of our functions that is panicking.
func origin() string {
	const depth, ownFrames = 32, 3
	callers := make([]uintptr, depth)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for {
		frame, more := frames.Next()
		if strings.Contains(frame.Function, "/esb/") || !more {
			return fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line)
		}
	}
}
