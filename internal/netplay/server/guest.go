package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/throng-sim/throng/internal/netplay/wire"
)

const (
	longestName       = 32                    // characters
	messagesPerSecond = 250                   // from a client: more than an admin's brush sends in a window's frames
	mostMessages      = 4 * messagesPerSecond // at once, as when a line has stalled
	uploadPerSecond   = wire.MaxRequest       // bytes, beyond which a client is read more slowly
	mostWaiting       = 64                    // orders that wait for the next tick, beyond which likewise
	backlog           = 32                    // updates that wait for the socket, beyond which ticks are left out
	partingTime       = time.Second           // for a refusal to go out
)

// guest is one seated connection.
type guest struct {
	name, token string
	team        int // or wire.Spectator
	admin       bool
	serial      int32 // from 1, in the order of joining
	welcome     wire.Welcome

	// From the connection to the step.
	orders chan order
	look   atomic.Pointer[wire.Look]
	ready  atomic.Bool // the welcome is encoded, so the feed is the step's

	// From the step to the connection.
	updates   chan []byte
	dismissed chan error

	// The step's alone.
	camera camera
	feed   feed
}

func newGuest(hello wire.Hello) *guest {
	return &guest{
		name: printable(hello.Name, longestName), admin: hello.Admin != "",
		orders: make(chan order, mostWaiting), updates: make(chan []byte, backlog), dismissed: make(chan error, 1),
	}
}

func (g *guest) role() string {
	role := fmt.Sprint("team ", g.team)
	if g.team == wire.Spectator {
		role = "a spectator"
	}
	if g.admin {
		role += " and the admin"
	}
	return role
}

// dismiss ends the connection, and never waits. The first reason counts; the client is told it if it is a wire.Refusal.
func (g *guest) dismiss(why error) {
	select {
	case g.dismissed <- why:
	default:
	}
}

// converse runs the connection. It calls leave as soon as it is over, before any parting words.
func (g *guest) converse(ctx context.Context, conn *websocket.Conn, limits Limits, leave func(why error)) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	pongs := make(chan uint64, 1)
	go func() { g.dismiss(g.listen(ctx, conn, limits, pongs)) }()
	go func() { g.dismiss(g.speak(ctx, conn, limits.Silence, pongs)) }()
	why := <-g.dismissed
	leave(why)
	if refusal := (wire.Refusal{}); errors.As(why, &refusal) {
		refuse(ctx, conn, refusal)
	}
}

// refuse says why a connection ends, and gives the client a moment to read that.
func refuse(ctx context.Context, conn *websocket.Conn, why wire.Refusal) {
	ctx, cancel := context.WithTimeout(ctx, partingTime)
	defer cancel()
	data, _ := new(wire.Encoder).Append(nil, why) // any refusal can be encoded
	if conn.Write(ctx, websocket.MessageBinary, data) != nil {
		return
	}
	// To hang up with requests unread would reset the connection, and might lose the refusal.
	go func() {
		_ = conn.Close(websocket.StatusNormalClosure, "")
		cancel()
	}()
	<-ctx.Done()
}

var (
	errLeft = errors.New("it has left")
	errLost = errors.New("the connection was lost")
)

func receive(ctx context.Context, conn *websocket.Conn, most int, patience time.Duration) (r wire.Request, size int, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn.SetReadLimit(-1) // the library would hang up without a word that a client shows
	var data []byte
	_, message, err := conn.Reader(ctx)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(message, int64(most)+1))
	}
	switch {
	case websocket.CloseStatus(err) == websocket.StatusNormalClosure, websocket.CloseStatus(err) == websocket.StatusGoingAway:
		return nil, 0, errLeft
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, 0, fmt.Errorf("it was silent for %v", patience)
	case err != nil:
		return nil, 0, errLost
	case len(data) > most:
		return nil, 0, wire.Refusal{Reason: fmt.Sprintf("a message has more than %d bytes", most)}
	}
	if r, err = wire.DecodeRequest(data); err != nil {
		return nil, 0, wire.Refusal{Reason: fmt.Sprintf("a message makes no sense: %v", err)}
	}
	return r, len(data), nil
}

// listen passes requests on until it has a reason to stop.
func (g *guest) listen(ctx context.Context, conn *websocket.Conn, limits Limits, pongs chan<- uint64) error {
	messages, upload := rate.NewLimiter(messagesPerSecond, mostMessages), rate.NewLimiter(uploadPerSecond, 2*wire.MaxRequest)
	orders := rate.NewLimiter(rate.Limit(limits.OrdersPerSecond), 2*limits.OrdersPerSecond)
	for {
		request, size, err := receive(ctx, conn, wire.MaxRequest, limits.Silence)
		if err != nil {
			return err
		}
		if !messages.Allow() {
			return wire.Refusal{Reason: fmt.Sprintf("the client has sent more than %d messages a second", messagesPerSecond)}
		}
		switch r := request.(type) {
		case wire.Hello:
			return wire.Refusal{Reason: "only the first message may be a hello"}
		case wire.Look:
			g.look.Store(&r)
		case wire.Ping:
			select {
			case pongs <- r.Stamp:
			default: // the last is still unanswered
			}
		case wire.Order:
			select {
			case g.orders <- order{Order: r, hasty: !g.admin && !orders.Allow()}:
			case <-ctx.Done():
			}
		}
		if err := upload.WaitN(ctx, size); err != nil {
			return err
		}
	}
}

// speak sends the welcome and then whatever is ready, until it has a reason to stop.
func (g *guest) speak(ctx context.Context, conn *websocket.Conn, patience time.Duration, pongs <-chan uint64) error {
	welcome := g.welcome
	welcome.Map = mapOf(g.feed.ground.told) // here, for a large map takes many ticks
	data, err := g.feed.encoder.Append(nil, welcome)
	g.ready.Store(err == nil)
	for err == nil {
		if err := send(ctx, conn, data, patience); err != nil {
			return err
		}
		select {
		case data = <-g.updates:
		case stamp := <-pongs:
			data, err = new(wire.Encoder).Append(nil, wire.Pong{Stamp: stamp})
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func send(ctx context.Context, conn *websocket.Conn, data []byte, patience time.Duration) error {
	const slowestLine = 100_000 // bytes a second, at which a large map is given time to arrive
	ctx, cancel := context.WithTimeout(ctx, patience+time.Duration(len(data))*time.Second/slowestLine)
	defer cancel()
	switch err := conn.Write(ctx, websocket.MessageBinary, data); {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("it took no update for %v", patience)
	}
	return errLost
}
