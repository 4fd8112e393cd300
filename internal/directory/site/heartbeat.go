package site

import (
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/throng-sim/throng/internal/directory"
	"github.com/throng-sim/throng/internal/directory/announce"
)

func (s *site) heartbeat(w http.ResponseWriter, r *http.Request) {
	id, err := s.takeHeartbeat(r)
	reply, status := announce.Reply{ID: id}, statusOf(err)
	if err != nil {
		reply = announce.Reply{Error: err.Error()}
	}
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", strconv.Itoa(int(directory.Interval.Seconds())))
	}
	writeJSON(w, status, reply)
}

func (s *site) takeHeartbeat(r *http.Request) (directory.ID, error) {
	// Otherwise any web page could list games under the addresses of its visitors.
	if r.Header.Get("Origin") != "" {
		return "", refusal{http.StatusForbidden, "a web page may not send heartbeats"}
	}
	from := sender(r)
	if !s.limiter.allow(from, s.book.Now()) {
		return "", fmt.Errorf("%w: too many heartbeats", directory.ErrLimit)
	}
	beat, err := announce.Decode(r.Body)
	if err != nil {
		return "", err
	}
	return s.book.Announce(beat, from)
}

// sender returns the address that a request came from. A proxy on this machine is believed about the
// address that it saw, which is the last that it forwards; nobody else is.
func sender(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // The book refuses an invalid address.
	from := peer.Addr().Unmap()
	if from.IsLoopback() {
		chain := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if seen, err := netip.ParseAddr(strings.TrimSpace(chain[strings.LastIndexByte(chain, ',')+1:])); err == nil {
			from = seen.Unmap()
		}
	}
	return from.WithZone("")
}
