// Package inet holds what a game server and a directory both need to face a network.
package inet

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
)

// Listen opens a TCP port. Its error names the address and the cause, and no system call.
func Listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return listener, nil
}

// Household returns the same for all addresses that count as one against a limit: an IPv6 line comes with a whole /64.
func Household(address netip.Addr) netip.Addr {
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
