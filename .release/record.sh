#!/usr/bin/env bash
# Records the release whose source is in the folder $1: its Go API, its interface, and a
# small file of every stored format, written by its own programs. APIDIFF is the command
# that runs apidiff. Needs a python3 with PyTorch.
set -euo pipefail
export PYTHONDONTWRITEBYTECODE=1
project=$PWD
cd "$1"
source=$PWD
. "$project/.release/archive.sh"
recorded=.release/recorded/$version stored=cmd/testdata/releases/$version trained=hex/train/testdata/releases/$version
if [ -e "$project/$recorded" ]; then
  echo "Release $version is already recorded, and a record never changes." >&2
  exit 1
fi
mkdir -p "$stage"/{bin,run,new/{"$recorded","$stored","$trained"}}

$APIDIFF -m -w "$stage/new/$recorded/api.zip" bitply
"$project/.release/interface.sh" >"$stage/new/$recorded/interface.txt"
go build -o "$stage/bin" ./cmd/... ./hex/train
export PATH=$stage/bin:$PATH

# dc3 solve writes only the 7x6 tablebase, which has 500 MB.
cat >"$stage/tablebase.go" <<'GO'
package main

import (
	"context"
	"os"

	"bitply/dc3"
	"bitply/dc3/tablebase"
)

func main() {
	if err := tablebase.Build(context.Background(), os.Args[1], dc3.Small, nil); err != nil {
		panic(err)
	}
}
GO
go run "$stage/tablebase.go" "$stage/new/$stored"

cd "$stage/new/$stored"
gzip -9n dc3-5x4.tb

printf '%s\n' move proved.state '2 2' '6 6' -----1 ------{,,,,} >proved.request
printf '%s\n' move searched.state '4 2' '9 9' --------- --1------ --------- --------- ----2---- ---1----- ---------{,,} >searched.request
hex -time 1m <proved.request >proved.answer
hex -time 150ms -threads 1 <searched.request >searched.answer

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
for game in hex dc3; do
  mapfile -t arguments <$game.arguments
  arena "${arguments[@]}" -out $game.jsonl
done

cd "$stage/run"
train loop -boards 5 -simulations 4 -trainer '--blocks 2 --batch 8 --window 9000 --steps 200' .
samples=(samples/*.samples)
# Every 50th sample is enough to show a misread weight.
python3 "$source/hex/train/train.py" answer weights.pt "${samples[0]}" | sed -n '1~50p' >answers.txt
gzip -9n "${samples[0]}"
cp weights.pt origin.json network.bin answers.txt "${samples[0]}.gz" "$stage/new/$trained"

cp -R "$stage/new/." "$project"
echo "Recorded release $version in $recorded, $stored and $trained."
