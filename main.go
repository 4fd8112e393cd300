// Throng is a sandbox for real-time-strategy crowds.
//
// This file is the composition root: the one place that knows both the command line and the window.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/throng-sim/throng/game"
	"github.com/throng-sim/throng/internal/cli"
)

func main() {
	// The heap is a few large arrays with no pointers in them, so collecting it is cheap, and letting it double is not.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	program := cli.Program{Stdout: os.Stdout, Stderr: os.Stderr, Window: openWindow}
	os.Exit(program.Run(context.Background(), os.Args[1:]))
}

func openWindow(o cli.WindowOptions) error {
	return game.Run(game.Options{Scene: o.Scene, Open: o.Open, Threads: o.Threads, Kernel: o.Kernel})
}
