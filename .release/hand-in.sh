#!/usr/bin/env bash
# Writes the Dynamic Connect-3 assignment's hand-in zip. The program $1 plays its sample games.
set -euo pipefail
. .release/archive.sh
dc3=$1
top=$stage/dc3-hand-in

mkdir -p dist "$top"/{source,games}
cp .release/hand-in-README.md "$top/README.md"
cp docs/dc3.md "$top/manual.md"
copy_source "$top/source" -P '^(go\.(mod|sum)|(bitboard|search|dc3|cmd/(dc3|internal))/.*|bench/(?!.*(_test\.go|/hex[a-z_]*\.go)$).*/.*)$'
(
  cd "$top/source"
  go mod vendor
  GOOS=linux GOARCH=amd64 GOAMD64=v1 go build -buildvcs=false -ldflags=-s -o ../dc3 ./cmd/dc3
  GOOS=linux GOARCH=arm64 go build -buildvcs=false -ldflags=-s -o ../dc3-arm64 ./cmd/dc3
)
licenses "$top"/dc3{,-arm64} >"$top/LICENSES.txt"

# One file has no other pages to link to.
{ cat docs/assignment.md docs/assignment/report.md; sed -n '/^## Credit/,/^## /{/^## [^C]/!p}' docs/dev/architecture.md; } |
  perl -0pe 's/(?<!!)\[([^]]*)\]\([^)]*\)/$1/g; s/\n#/\n\n#/g' |
  pandoc --quiet -f gfm --self-contained --resource-path docs:docs/assignment -M pagetitle='Dynamic Connect-3' -o "$top/report.html"

# Fixed depths, one thread and no tablebase file make the games the same everywhere.
game() {
  "$dc3" play -board "$1" -white "$2" -black "$3" -depth 6 -time 1h -threads 1 -seed 1 -tablebase-dir "$stage/none" \
    -log "$top/games/$1-${2/,/-}-v-${3/,/-}.log" </dev/null >/dev/null 2>"$stage/errors" || { cat "$stage/errors" >&2; exit 1; }
}
for board in 5x4 7x6; do
  game $board minimax,naive alphabeta,naive
  game $board alphabeta,naive alphabeta,improved
  game $board alphabeta,improved alphabeta,naive
  game $board best medium
  game $board medium best
done
pack_zip "$PWD/dist/dc3-hand-in.zip" "$stage" dc3-hand-in
echo dist/dc3-hand-in.zip
