// Package fault keeps a panic in an optional feature from ending the program.
package fault

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Catch runs a function. If that panics, it returns why and where in one line, and otherwise "".
func Catch(run func()) (cause string) {
	defer func() {
		if value := recover(); value != nil {
			cause = strings.Join(strings.Fields(fmt.Sprint(value, " ", origin())), " ")
		}
	}()
	run()
	return ""
}

// origin names the line that panicked, which is still on the stack while a deferred function runs.
func origin() string {
	const ours = 3 // Callers, origin and the deferred function
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(ours, callers[:])])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("(%s:%d)", path.Base(frame.File), frame.Line)
		}
	}
}
