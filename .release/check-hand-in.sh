#!/usr/bin/env bash
# Unpacks the Dynamic Connect-3 hand-in away from the checkout, and builds it as its README
# says, with no network and no cached modules.
set -euo pipefail
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT

unzip -q dist/dc3-hand-in.zip -d "$away/hand in"
cd "$away/hand in/dc3-hand-in"
[ -z "$(find . -path ./source/vendor -prune -o \( -name hex -o -name 'hex.go' -o -name 'hex_*' -o -name '*.pt' \) -print)" ]
[ "$(grep -o 'src="data:image/svg' report.html | wc -l)" -ge 6 ]
[ "$(uname -m)" != x86_64 ] || ./dc3 analyze | grep -E 'best move: (11E|54W)'
rm dc3
GOPROXY=off GOTOOLCHAIN=local GOMODCACHE=$away/modules sh -c "$(grep '^    go build' README.md)"
rm -r source
for log in games/*.log "$(grep -o 'games/.*\.log' README.md)"; do
  ./dc3 replay "$log" | grep -E 'wins|threefold' >/dev/null || { echo "$log is no finished game" >&2; exit 1; }
done
./dc3 analyze -json -board 7x6 -tablebase-dir "$away" 2>/dev/null | grep '"result":"draw"'
echo "The hand-in builds and plays."
