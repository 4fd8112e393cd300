package cli

import (
	"os"
	"strings"
	"testing"
)

func TestRunReportsTheExpectationsThatItCouldJudgeAndStillSucceeds(t *testing.T) {
	inFolder(t)
	const expectations = `expect = [
  {name = "home", state = "arrived", by = 5},
  {state = "moving", at = 2},
  {state = "asleep", by = 900},
]`
	if err := os.WriteFile("pair.toml", []byte(pair+expectations), 0o666); err != nil {
		t.Fatal(err)
	}
	for line, wanted := range map[string][]string{
		"run pair.toml --ticks 5": {`line 8 "home" FAILED at tick 5: 0 of 2 units`, "line 9 held at tick 2", "1 not judged"},
		"run pair.toml --ticks 5 --json": {
			`"expectations":[{"line":8,"name":"home","held":false,"tick":5,`, `{"line":9,"name":"","held":true,"tick":2,`, `"unjudged":1`,
		},
	} {
		got := succeed(t, line)
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %s in\n%s", line, want, got)
			}
		}
	}
}
