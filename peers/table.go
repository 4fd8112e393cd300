package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

func (r results) writeTable(w io.Writer) error {
	var text strings.Builder
	var versions []string
	text.WriteString("| scene | units |")
	for _, e := range r.engines {
		fmt.Fprintf(&text, " %s |", e.name)
		versions = append(versions, e.name+" "+e.version())
	}
	fmt.Fprintf(&text, "\n| --- | ---: |%s\n", strings.Repeat(" --- |", len(r.engines)))
	for _, h := range r.heats {
		fmt.Fprintf(&text, "| %s | %s |", h.scene, thousands(h.units))
		for i := range h.scores {
			fmt.Fprintf(&text, " %s |", r.cell(h, i))
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "\nEach entry is the mean tick (and its multiple of %s's) · the deepest overlap, as a share of a diameter ·\n"+
		"the cells by which the average unit came nearer to its goal. The budget is %v for a run.\n%s.\n%s.\n",
		r.engines[0].name, r.budget, r.method(), strings.Join(versions, ", "))
	_, err := io.WriteString(w, text.String())
	return err
}

func (r results) cell(h heat, engine int) string {
	s, ours := h.scores[engine], h.scores[0]
	if s.leftOut != "" {
		return "left out: " + s.leftOut
	}
	ratio := ""
	if engine > 0 && ours.leftOut == "" {
		ratio = fmt.Sprintf(" (%.1f×)", float64(s.took)/float64(ours.took))
	}
	ms := r.tickMS(s)
	decimals := max(0, 2-int(math.Floor(math.Log10(ms)))) // for three digits
	return fmt.Sprintf("**%.*f ms**%s · %.0f%% · %.1f", decimals, ms, ratio, 100*s.overlap, s.closed)
}

func (r results) method() string {
	return fmt.Sprintf("One thread, %d ticks of 1/%d s, best of %d alternating runs, on %s", r.ticks, tickRate, r.rounds, processor())
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Without it, the architecture will do.
	if name := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); name != nil {
		return string(name[1])
	}
	return runtime.GOARCH
}

func thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }
