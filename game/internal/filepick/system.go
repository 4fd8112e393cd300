//go:build windows || (darwin && !ios && cgo) || (linux && !android && cgo && gtk)

package filepick

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/sqweek/dialog"
)

// calls feeds the one thread that may talk to the system's toolkit.
var calls = sync.OnceValue(func() chan<- func() {
	queue := make(chan func(), 1)
	go func() {
		runtime.LockOSThread()
		for call := range queue {
			call()
		}
	}()
	return queue
})

// System opens the system's dialog, and returns at once. One answer comes on the channel.
func System(r Request) <-chan Answer {
	answers := make(chan Answer, 1)
	calls() <- func() { answers <- show(r) }
	return answers
}

func show(r Request) (a Answer) {
	defer func() {
		if fault := recover(); fault != nil { // which is how the library says that it has no display
			a = Answer{Err: fmt.Errorf("the system's file dialog failed: %v", fault)}
		}
	}()
	if folder, err := os.Getwd(); err == nil { // Windows moves it to where the user has been
		defer func() { a.Err = errors.Join(a.Err, os.Chdir(folder)) }()
	}
	var extensions []string
	for _, e := range r.Extensions {
		extensions = append(extensions, strings.TrimPrefix(e, "."))
	}
	box := dialog.File().Title(r.Title).Filter(r.Kind, extensions...).SetStartDir(r.Folder)
	run := box.Load
	if r.Save {
		run = box.SetStartFile(r.Name).Save
	}
	path, err := run()
	switch {
	case errors.Is(err, dialog.ErrCancelled):
		return Answer{}
	case err != nil:
		return Answer{Err: fmt.Errorf("the system's file dialog failed: %w", err)}
	}
	a = r.answer(path)
	a.Replaces = a.Replaces && a.Path != path // the system has asked about the name that it saw
	return a
}
