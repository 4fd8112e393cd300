# Sourced by the other scripts: goes to the repository's root, and installs what is missing.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

window_packages=(libx11-6 libgles2 libegl1 libegl-mesa0 libgl1-mesa-dri
	libxcursor1 libxi6 libxinerama1 libxrandr2 libxrender1 libxext6)
test_packages=("${window_packages[@]}" Xvfb=xvfb xauth=xauth xdotool=xdotool import=imagemagick
	qemu-aarch64=qemu-user node=nodejs chromium=chromium ffmpeg=ffmpeg)

# need takes Debian packages. As PROGRAM=PACKAGE, any copy of the program on the PATH will do.
need() {
	local item missing=() as_root=()
	for item; do
		if [[ $item == *=* ]]; then
			command -v "${item%=*}" >/dev/null || missing+=("${item#*=}")
		elif command -v dpkg-query >/dev/null; then
			dpkg-query -W -f '${db:Status-Status}\n' "$item" 2>/dev/null | grep -x installed >/dev/null || missing+=("$item")
		fi
	done
	((${#missing[@]})) || return 0
	if ! command -v apt-get >/dev/null; then
		echo "Missing, by their Debian names: ${missing[*]}. Install them with your package manager; see README.md." >&2
		return 0
	fi
	echo "Installing ${missing[*]}" >&2
	((EUID == 0)) || as_root=(sudo)
	"${as_root[@]}" apt-get update -qq >&2
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

PATH=$PATH:/usr/local/go/bin
command -v go >/dev/null || need go=golang-go ca-certificates
# From 1.21 on, Go fetches the version that go.mod names by itself.
if [[ ! $(go env GOVERSION) =~ go1\.([0-9]+) ]] || ((BASH_REMATCH[1] < 21)); then
	echo "Throng needs Go 1.26, or 1.21 or later to fetch it: see https://go.dev/doc/install" >&2
	exit 1
fi

# Archives must not hold the builder's paths. The flag is part of Go's cache key, so with it on every
# command, tests, tools and archives compile each package once between them.
GOFLAGS=$(go env GOFLAGS)
[[ $GOFLAGS == *-trimpath* ]] || GOFLAGS+=" -trimpath"
export GOFLAGS CGO_ENABLED=0
