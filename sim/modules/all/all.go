// Package all registers every built-in gameplay module. Import it for that effect alone.
package all
