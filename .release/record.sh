#!/usr/bin/env bash
# Records this release: a small file of every stored format, written by its own programs.
set -euo pipefail
project=$PWD
. .release/archive.sh
stored=cmd/testdata/releases/$version
if [ -e "$stored" ]; then
  echo "Release $version is already recorded, and a record never changes." >&2
  exit 1
fi
mkdir "$stage"/{bin,new}
go build -o "$stage/bin" ./cmd/...
export PATH=$stage/bin:$PATH

# dc3 solve writes only the 7x6 tablebase, which has 86 MB.
cat >"$stage/tablebase.go" <<'GO'
package main

import (
	"os"

	"bitply/dc3"
	"bitply/dc3/tablebase"
)

func main() {
	if err := tablebase.NewLibrary("", nil).For(dc3.Small).Write(os.Stdout); err != nil {
		panic(err)
	}
}
GO
go run "$stage/tablebase.go" >"$stage/new/dc3-5x4.tb"

cd "$stage/new"
gzip -9n dc3-5x4.tb

printf '%s\n' move proved.state '2 2' '6 6' -----1 ------{,,,,} >proved.request
printf '%s\n' move searched.state '4 2' '9 9' --------- --1------ --------- --------- ----2---- ---1----- ---------{,,} >searched.request
hex -time 1m <proved.request >proved.answer
hex -time 150ms -threads 1 <searched.request >searched.answer

# A state's graph is read only with the network that made it, so a tiny one goes with these.
cp "$project/hex/selfplay/testdata/releases/0.1.0/network.bin" .
for side in 10 15 19; do
  row=$(printf "%${side}s" | tr ' ' -)
  { printf '%s\n' move graph-$side.state '2 2' "$side $side" "1${row:1}"; for _ in $(seq 2 $side); do echo "$row"; done; } |
    hex -network network.bin -threads 1 -playouts 300 -time 1m >/dev/null
done
hex solve -threads 1 -checkpoint . '#7,c3'

grep -e '^#' -e '^7x7' "$project/hex/internal/book/book.txt" >book.txt
gen hex-book -positions 9=4 -playouts 20 book.txt
gen hex-strategy grow -board 7 -first c3 -hash 64 -threads 1 "$stage/proof"
gen hex-strategy pack -board 7 -first c3 "$stage/proof" 7x7.strategy
gen hex-puzzles grow -puzzles 5=3 puzzles.txt
train tune -board 7 -time 5ms -pairs 2 -threads 1 tune.json

printf '%s\n' a1 b2 c1 quit | hex play -board 4x3 -black human -white human -save played.sgf
printf '%s\n' 'boardsize 5' 'play b b1' 'play w swap-pieces' 'play b c3' 'play w resign' 'savesgf swapped.sgf' | hex htp
printf '%s\n' 11E 51W 21W 41E 11E 51W 21W 41E | dc3 play -black human -log game.log

# Between them the matches have every player key, and every key of the file.
printf 'a1 b2\nd4\n' >openings.txt
printf '%s\n' -game hex -board 4 -rounds 2 -srand 7 -openings file=openings.txt -each st=0.2 threads=1 \
  -engine name=agent proto=tournament 'cmd=hex -time' arg=50ms dir=. timemargin=500 hang=30 \
  -engine name=late proto=htp 'cmd=hex htp -time 20ms' 'init=param_game allow_swap 0' st=1ns overrun=record \
  -engine name=broken proto=htp 'cmd=hex nonsense' \
  -engine proto=builtin option=hard depth=2 nodes=100 >hex.arguments
printf '%s\n' -game dc3 -rounds 2 -openings plies=4 -sprt elo0=0 elo1=50 alpha=0.1 beta=0.2 \
  -engine proto=builtin option=alphabeta option=naive depth=3 -engine proto=random >dc3.arguments
printf '%s\n' -board 5 -rounds 2 -swap pieces -allow-centre -engine proto=builtin nodes=100 -engine proto=random >swap.arguments
for game in hex dc3 swap; do
  mapfile -t arguments <$game.arguments
  arena "${arguments[@]}" -out $game.jsonl
done
printf '%s\n' name,cmd,proto,nodes,st strong,,builtin,200,3 weak,,random,, broken,false,,, >class.csv
arena tournament -roster class.csv -board 4,5 -rounds 1 -each threads=1 -out class.jsonl

cp -R "$stage/new" "$project/$stored"
echo "Recorded release $version in $stored."
