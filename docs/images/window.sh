#!/bin/sh
# Takes window.png: the default scene in mid-march, with its flow field. Needs Xvfb, xdotool and ImageMagick.
# Usage: docs/images/window.sh THRONG [SECONDS_OF_MARCH]
set -eu
number=$(mktemp)
Xvfb -displayfd 3 -nolisten tcp -screen 0 1920x1080x24 3>"$number" &
started=$!
trap 'kill $started; rm "$number"' EXIT
until [ -s "$number" ]; do sleep 0.2; done
DISPLAY=:$(cat "$number")
export DISPLAY
THRONG_SCALE=1.5 "$1" &
started="$! $started"
sleep 5

xdotool mousemove 900 400 sleep 0.5 key ctrl+a sleep 0.5 mousemove 1417 524 sleep 0.5 click 3
sleep "${2:-17}"
xdotool key Escape sleep 0.5 key f sleep 2
import -silent -window root png:- | convert - +dither -colors 255 "png8:$(dirname "$0")/window.png"
