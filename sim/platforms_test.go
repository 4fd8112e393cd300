//go:build linux && amd64

package sim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// goTool runs the go command with more environment, and returns all that it printed.
func goTool(t *testing.T, environment string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("compiles for other platforms")
	}
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), strings.Fields("CGO_ENABLED=0 "+environment)...)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s go %s: %v\n%s", environment, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func need(t *testing.T, present bool, what string) {
	t.Helper()
	switch {
	case present:
	case os.Getenv("CI") == "true":
		t.Fatal("needs " + what)
	default:
		t.Skip("needs " + what)
	}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func TestOtherPlatformsGiveTheSameBits(t *testing.T) {
	root := strings.TrimSpace(goTool(t, "", "env", "GOROOT"))
	for _, p := range []struct {
		name, environment, runner string
		present                   bool
		needs                     string
	}{
		{"amd64v3", "GOAMD64=v3", "env", cpu.X86.HasAVX2 && cpu.X86.HasFMA, "a CPU with AVX2 and FMA"},
		{"arm64", "GOARCH=arm64", "qemu-aarch64", installed("qemu-aarch64"), "qemu-aarch64 (Debian package qemu-user)"},
		// Wasm has little room for an environment, so it gets none.
		{"wasm", "GOOS=js GOARCH=wasm", `env -i "PATH=` + os.Getenv("PATH") + `" bash "` + filepath.Join(root, "lib/wasm/go_js_wasm_exec") + `"`,
			installed("node"), "node (Debian package nodejs)"},
	} {
		t.Run(p.name, func(t *testing.T) {
			need(t, p.present, p.needs)
			out := goTool(t, p.environment, "test", "-vet=off", "-count=1", "-v", "-exec", p.runner, "-run", "^TestGoldenHash$", ".")
			if !strings.Contains(out, "--- PASS: TestGoldenHash") {
				t.Errorf("the test did not run:\n%s", out)
			}
		})
	}
}

// A golden hash sees only the lines that its scene runs. The compiler's listing for arm64, where Go
// fuses most eagerly, shows all of them.
func TestNoProductIsFusedIntoASum(t *testing.T) {
	fused := func(pattern string) (lines []string) {
		listing := goTool(t, "GOARCH=arm64", "build", "-gcflags=-S", pattern)
		for _, match := range regexp.MustCompile(`\((\S+\.go:\d+)\)\tFN?M(?:ADD|SUB)[SD]\t`).FindAllStringSubmatch(listing, -1) {
			lines = append(lines, match[1])
		}
		slices.Sort(lines)
		return slices.Compact(lines)
	}
	if got := fused("./testdata/fused"); len(got) != 1 {
		t.Fatalf("in a package with one fused product, found %q", got)
	}
	for _, line := range fused("./...") {
		t.Errorf("%s: a fused multiply-add; wrap the product in geom.Mul or a conversion", line)
	}
}
