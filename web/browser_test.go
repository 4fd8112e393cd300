//go:build linux

package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// patience is reached only on failure, so it can allow for a very busy machine.
const patience = 3 * time.Minute

// browser is a tab of headless Chromium. It speaks the DevTools protocol over pipes: JSON messages, each
// ended by a zero byte. A library for the few calls that it makes would take longer to compile than Throng.
type browser struct {
	requests, replies *os.File
	reader            *bufio.Reader
	session           string
	calls             int
}

// startBrowser skips the test if there is no Chromium, or fails it if CI is true.
func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip("needs chromium (Debian package chromium)")
	}
	command := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), "--window-size=1024,720",
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", // WebGL with no GPU
		"--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox") // or it refuses to start
	}
	theirRequests, requests, err := os.Pipe()
	check(t, err)
	replies, theirReplies, err := os.Pipe()
	check(t, err)
	command.ExtraFiles = []*os.File{theirRequests, theirReplies}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	var log bytes.Buffer
	command.Stderr, command.WaitDelay = &log, 5*time.Second
	check(t, command.Start())
	theirRequests.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait() // It reports the kill.
		requests.Close()
		replies.Close()
		if t.Failed() {
			t.Logf("chromium said:\n%s", &log)
		}
	})

	b := &browser{requests: requests, replies: replies, reader: bufio.NewReader(replies)}
	tab := b.call(t, "Target.createTarget", object{"url": "about:blank"}).TargetID
	b.session = b.call(t, "Target.attachToTarget", object{"targetId": tab, "flatten": true}).SessionID
	return b
}

type object = map[string]any

// answer has the fields of every reply that the tests read.
type answer struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value string }
}

func (b *browser) call(t *testing.T, method string, parameters object) answer {
	t.Helper()
	b.calls++
	message := object{"id": b.calls, "method": method, "params": parameters}
	if b.session != "" {
		message["sessionId"] = b.session
	}
	request, err := json.Marshal(message)
	check(t, err)
	_, err = b.requests.Write(append(request, 0))
	check(t, err)
	check(t, b.replies.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.reader.ReadBytes(0)
		check(t, err)
		var reply struct {
			ID     int
			Result answer
			Error  *struct{ Message string }
		}
		check(t, json.Unmarshal(text[:len(text)-1], &reply))
		if reply.Error != nil {
			t.Fatalf("%s: %s", method, reply.Error.Message)
		}
		if reply.ID == b.calls {
			return reply.Result
		}
	}
}

func (b *browser) open(t *testing.T, url string) {
	t.Helper()
	b.call(t, "Page.navigate", object{"url": url})
}

// mouse moves to a place, and there presses or releases a button.
func (b *browser) mouse(t *testing.T, action, button string, at image.Point) {
	t.Helper()
	for _, kind := range []string{"mouseMoved", action} {
		b.call(t, "Input.dispatchMouseEvent", object{"type": kind, "button": button, "x": at.X, "y": at.Y, "clickCount": 1})
		b.screenshot(t) // which waits for a frame, so that the window sees each event by itself
	}
}

// failure returns the fault that the page shows, or "".
func (b *browser) failure(t *testing.T) string {
	t.Helper()
	const script = `document.querySelector("#cover:not([hidden]) .failed")?.textContent ?? ""`
	return b.call(t, "Runtime.evaluate", object{"expression": script}).Result.Value
}

func (b *browser) screenshot(t *testing.T) image.Image {
	t.Helper()
	shot, err := png.Decode(bytes.NewReader(b.call(t, "Page.captureScreenshot", object{}).Data))
	check(t, err)
	return shot
}

// await waits until something is seen. If it never is, the test fails and keeps a screenshot.
func (b *browser) await(t *testing.T, what string, seen func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !seen(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			file, err := os.CreateTemp("", "throng-*.png")
			check(t, err)
			t.Log("the page is saved in", file.Name(), png.Encode(file, b.screenshot(t)), file.Close())
			t.Fatalf("never saw %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
