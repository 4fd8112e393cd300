// Package xvfb lets a test use the real window as a person would: it builds the binary, starts a display of its own,
// moves the mouse and presses keys with xdotool, and takes screenshots. All that it starts ends with the test.
package xvfb

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// Build compiles the throng binary and returns its path.
func Build(t testing.TB) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the binary is driven on Linux only")
	}
	binary := filepath.Join(t.TempDir(), "throng")
	build := exec.Command("go", "build", "-o", binary, "github.com/throng-sim/throng")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

// Display is a virtual screen with no window manager, so a window as large as the screen covers it exactly.
type Display struct {
	t    testing.TB
	name string
}

// Start starts a display. Without the tools it skips the test, or fails it if CI is true.
func Start(t testing.TB, width, height int) *Display {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "import"} {
		if _, err := exec.LookPath(tool); err != nil {
			stop := t.Skipf
			if os.Getenv("CI") == "true" {
				stop = t.Fatalf
			}
			stop("needs %s (Debian packages xvfb, xdotool and imagemagick)", tool)
		}
	}
	// With -displayfd the server picks a free display, and prints its number when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	d := &Display{t: t}
	d.start(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.name = ":" + strings.TrimSpace(number)
	return d
}

// Launch starts a program on the display, with a folder of its own for autosaves. Its output is shown if the test fails.
func (d *Display) Launch(program *exec.Cmd) {
	d.t.Helper()
	var output bytes.Buffer
	program.Env = append(program.Environ(), "DISPLAY="+d.name, "THRONG_STATE="+d.t.TempDir())
	program.Stdout, program.Stderr = &output, &output
	d.t.Cleanup(func() {
		if d.t.Failed() {
			d.t.Logf("output of %s:\n%s", program.Path, &output)
		}
	})
	d.start(program)
}

func (d *Display) start(c *exec.Cmd) {
	d.t.Helper()
	if err := c.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = c.Process.Signal(syscall.SIGTERM) // so that Xvfb removes its socket
		_ = c.Wait()
	})
}

func (d *Display) run(tool string, args ...string) []byte {
	d.t.Helper()
	var complaint bytes.Buffer
	c := exec.Command(tool, args...)
	c.Env, c.Stderr = append(os.Environ(), "DISPLAY="+d.name), &complaint
	out, err := c.Output()
	if err != nil {
		d.t.Fatalf("%s: %v\n%s", c, err, &complaint)
	}
	return out
}
