package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressBar counts ticks on a terminal. Anywhere else, as in a log or a pipe, it writes nothing.
type progressBar struct{ bar *progressbar.ProgressBar }

func newProgressBar(w io.Writer, ticks int) progressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || ticks == 0 {
		return progressBar{}
	}
	return progressBar{progressbar.NewOptions(ticks,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionShowIts(),
		progressbar.OptionSetItsString("ticks"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// A terminal that cannot be written to is no reason to end a run, so these two drop their errors.

func (p progressBar) advance() {
	if p.bar != nil {
		_ = p.bar.Add(1)
	}
}

func (p progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
