package app

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/game/internal/hosting"
	"github.com/throng-sim/throng/internal/netplay/client"
	"github.com/throng-sim/throng/internal/save"
)

func (a *App) askToHost() {
	show := func() {
		l := &a.lobby
		if l.hostTeam.SetText(teamText(a.stage.eyes)); l.port.Text() == "" {
			l.port.SetText(strconv.Itoa(hosting.DefaultPort))
		}
		a.showForm(&form{
			title: "Host this world", verb: "Host", submit: a.submitHost,
			text: "The world goes on from this moment on a server inside this window, and you join it as its admin. " +
				"It can then no longer be paused or rewound. The connections are not encrypted.",
			lines: []formLine{
				{label: "Your name", hint: "optional", value: &l.name},
				{label: "Team", hint: "none: see everything, and order any team", value: &l.hostTeam},
				{label: "Port", hint: "any that is free", value: &l.port},
				{label: "Password", hint: "none", value: &l.hostPassword, secret: true},
				{label: "Open", hint: "Let other computers join, and not only this one", on: &l.public},
			},
		})
	}
	a.guard("hosting", show) // the world keeps its edits, but can no longer be saved as the scene
}

func (a *App) submitHost() error {
	l, old, source := &a.lobby, a.stage, a.source
	team, err := parseTeam(l.hostTeam.Text())
	if err != nil {
		return err
	}
	typed := strings.TrimSpace(l.port.Text())
	port, err := strconv.ParseUint("0"+typed, 10, 16)
	if err != nil {
		return fmt.Errorf("a port is a number up to 65535, not %q", typed)
	}
	o := hosting.Options{Name: old.title, Password: l.hostPassword.Text(), Port: int(port), Public: l.public, Config: source.Config}
	me := client.Options{Name: strings.TrimSpace(l.name.Text()), Password: o.Password, Team: team, Spectate: team == nil}
	snapshot, camera := old.snapshot(), old.observer.Camera
	a.begin("Starting the server", func() (st *stage, err error) {
		if o.Config.From, err = snapshot(); err != nil {
			return nil, err
		}
		host, err := hosting.Start(o, camera)
		if err != nil {
			return nil, err
		}
		me.Secret = host.Secret
		if st, err = source.join(context.Background(), Ticket{host.Local, me}, &a.news); err != nil {
			host.Close()
			return nil, err
		}
		st.host, st.seat.address = host, host.Address
		return st, nil
	})
	a.loading.form, a.loading.sameView = a.form, true
	a.loading.then = func() { a.tell("Others can join with: throng join " + a.stage.seat.address) }
	return nil
}

// stopHosting ends the game for the others, and takes the world back as it is.
func (a *App) stopHosting() {
	old, source := a.stage, a.source
	stop := func() {
		file := save.File{Title: old.title, Player: old.eyes}
		a.begin("Stopping the server", func() (st *stage, err error) {
			if file.Snapshot, err = old.host.Snapshot(); err != nil {
				return nil, err
			}
			return source.resume("", &file, &a.news)
		})
		a.loading.sameView = true
	}
	if others := old.host.Players() - 1; others > 0 {
		a.ask("Stop hosting?", "The game ends for "+counted(others, "other player")+". You go on alone in this world.", answer{"Stop", stop})
	} else {
		stop()
	}
}
