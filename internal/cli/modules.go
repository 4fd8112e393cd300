package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/scene"
)

func modulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "modules",
		Short: "List the gameplay modules, with their hooks and commands",
		Args:  cobra.NoArgs,
		RunE: action(func(command *cobra.Command, _ []string) error {
			cell, _ := sim.NewMap(1, 1) // This size is always valid.
			bare, err := sim.New(sim.Config{Map: cell, Threads: 1})
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "kernel: Always there.")
			describeModule(table, sim.ModuleInfo{Hooks: bare.Hooks(), Commands: []sim.Command{sim.Grant{}}})
			for _, m := range sim.DescribeModules() {
				fmt.Fprintf(table, "\n%s@%d: %s\n", m.Name, m.Version, m.Help)
				describeModule(table, m)
			}
			return table.Flush()
		}),
	}
}

func describeModule(w io.Writer, m sim.ModuleInfo) {
	for _, h := range m.Hooks {
		fmt.Fprintf(w, "  %s = %g\t%s\n", h.Name, h.Default, h.Help)
	}
	for _, c := range m.Commands {
		list, keys := scene.Keys(c)
		fmt.Fprintf(w, "  [[%s]]\t%s\n", list, strings.Join(keys, ", "))
	}
}

// manifestFlag is the value of --modules. It is nil until the flag is given.
type manifestFlag []string

func (m *manifestFlag) String() string { return strings.Join(*m, ",") }

func (m *manifestFlag) Type() string { return "list" }

func (m *manifestFlag) Set(list string) error {
	names := strings.Split(strings.ToLower(list), ",")
	if slices.Equal(names, []string{"none"}) {
		names = []string{}
	}
	*m = names
	return nil
}

// moduleSummary is a module in a summary. Scripts rely on the JSON names.
type moduleSummary struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	Off     bool   `json:"off"`
	Fault   string `json:"fault,omitempty"`
}

func (m moduleSummary) String() string {
	if m.Off {
		return m.Name + " (turned off)"
	}
	return m.Name
}
