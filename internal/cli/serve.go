package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/throng-sim/throng/internal/atomicfile"
	"github.com/throng-sim/throng/internal/netplay/server"
	"github.com/throng-sim/throng/internal/replay"
	"github.com/throng-sim/throng/internal/save"
	"github.com/throng-sim/throng/sim"
	"github.com/throng-sim/throng/sim/modules/scripts"
	"github.com/throng-sim/throng/sim/scene"
)

func serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve SCENE|SAVE",
		Short: "Host a match with no display",
		Long: "Serve hosts a match for 'throng join', and records it as a replay.\n\n" +
			"It makes a backup every 10 minutes, and when Ctrl-C or SIGTERM stops it. If there are backups when it starts,\n" +
			"the match goes on from the newest whole one, and not from SCENE or SAVE.",
		Example: "  throng serve rivertown\n" +
			"  throng serve siege.toml --listen 0.0.0.0 --state /var/lib/throng --password-file password.txt\n" +
			"  throng serve battle --listen 0.0.0.0 --announce https://servers.example.org --tag casual",
		Args:    atMostOneScene,
		PreRunE: f.check,
		RunE: action(func(command *cobra.Command, args []string) error {
			return f.serve(command.Context(), args[0], command.ErrOrStderr())
		}),
	}
	f.declare(command)
	return command
}

func (f *serveFlags) serve(ctx context.Context, name string, stderr io.Writer) error {
	_, missing := os.Stat(f.state)
	s, world, played, err := f.prepare(name, missing != nil, stderr)
	if err != nil {
		return err
	}
	defer s.close()
	title, player := cmp.Or(played.Title, stem(name)), played.Player

	ctx, stop := untilStopped(ctx) // before the port opens, for whoever waits for that may stop it at once
	defer stop()
	host, err := f.host(s, world, title)
	if err != nil {
		if missing != nil {
			_ = os.Remove(f.replayFolder()) // It is empty, if it is there.
			s.backups.Undo()
		}
		return withPortAdvice(err)
	}
	defer f.listing.start(ctx, s, host)()
	var saver save.Saver
	return s.run(ctx, func(out io.Writer) error {
		return saver.Write(out, save.File{Snapshot: host.Snapshot(), Title: title, Player: player})
	}, func() {
		if err := host.Close(); err != nil {
			s.log.Printf("the replay is cut off: %v", err)
		}
	})
}

// prepare locks the state directory and makes the world. A slip in the scene leaves no new directory behind.
func (f *serveFlags) prepare(name string, isNew bool, stderr io.Writer) (s *service, world *sim.World, played *scene.Scene, err error) {
	if isNew || f.fresh {
		if world, played, err = f.start(name); err != nil {
			return nil, nil, nil, err
		}
		if s, err = openService(f.state, save.Check, stderr); err != nil {
			world.Close()
		}
		return s, world, played, err
	}
	if s, err = openService(f.state, save.Check, stderr); err != nil {
		return nil, nil, nil, err
	}
	if world, played, err = f.match(s, name); err != nil {
		s.close()
	}
	return s, world, played, err
}

// match makes the world of the newest whole backup, or else the one that is named.
func (f *serveFlags) match(s *service, name string) (*sim.World, *scene.Scene, error) {
	var saved *save.File
	path, err := s.restore(func(state io.Reader) (err error) {
		saved, err = save.Read(state)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	if path == "" {
		return f.start(name)
	}
	s.log.Printf("going on from %s at tick %d; to start from %s instead, add --fresh", path, saved.Snapshot.Tick(), name)
	return f.goOn(path, saved)
}

// host starts the server. It closes the world if it fails.
func (f *serveFlags) host(s *service, world *sim.World, title string) (host *server.Server, err error) {
	o := f.options
	o.Scene, o.Restarts, o.Log = title, true, func(line string) { s.log.Print(line) }
	for _, team := range o.Teams {
		if doubt := doubtAbout(world.View, team); doubt != "" {
			s.log.Printf("--teams names team %d, %s", team, doubt)
		}
	}
	if err = f.listing.findSecret(s, f.state); err == nil && o.Replay == "" {
		o.Replay, err = newReplayPath(f.replayFolder(), time.Now())
	}
	if err == nil {
		host, err = server.Start(world, o)
	}
	if err != nil {
		world.Close()
		return nil, err
	}
	if f.fresh { // Only now, so that a start that fails leaves the backups where they were.
		if err := s.retire(); err != nil {
			_ = host.Close() // Its replay is of no interest.
			return nil, err
		}
	}
	s.log.Printf("keeping backups in %s, and recording to %s", f.state, o.Replay)
	if !host.Addr().IP.IsLoopback() && o.Password == "" {
		s.log.Print("there is no password: anyone who can reach this computer may join")
	}
	s.log.Printf("serving %q on %s", host.Status().Name, host.Addr())
	return host, nil
}

// doubtAbout says why a team may have been named by mistake, or returns "". It is no error: units can come later.
func doubtAbout(v sim.View, team int) string {
	if scripts.Plays(v, team) {
		return "to which a script gives orders too"
	}
	for id := range v.NextID() {
		if u, ok := v.Unit(id); ok && u.Team == team {
			return ""
		}
	}
	return "which has no units now"
}

func (f *serveFlags) replayFolder() string { return filepath.Join(f.state, "replays") }

// newReplayPath names a file that is not yet there, in a folder that nobody else writes to.
func newReplayPath(folder string, now time.Time) (string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", fmt.Errorf("cannot keep replays: %w", err)
	}
	atomicfile.Sweep(folder)
	for ; ; now = now.Add(time.Second) {
		path := filepath.Join(folder, now.UTC().Format("20060102-150405")+replay.Extension)
		if _, err := os.Lstat(path); err != nil {
			return path, nil
		}
	}
}
