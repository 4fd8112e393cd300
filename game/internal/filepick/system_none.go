//go:build !(windows || (darwin && !ios && cgo) || (linux && !android && cgo && gtk))

package filepick

// System returns nil, for this build has no dialog of the system's.
func System(Request) <-chan Answer { return nil }
