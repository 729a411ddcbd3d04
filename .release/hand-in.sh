#!/usr/bin/env bash
# Writes the Dynamic Connect-3 assignment's hand-in zip. The program $1 plays its sample games.
set -euo pipefail
. .release/archive.sh
dc3=$1
top=$stage/dc3-hand-in

mkdir -p dist "$top"/{source,report,games}
cp .release/hand-in-README.md "$top/README.md"
if [ -e .git ]; then git ls-files -z; else find . \( -path ./bin -o -path ./dist \) -prune -o -type f -print0; fi |
  xargs -0 cp --parents -t "$top/source"
cp -R docs/assignment "$top/report"
sed -E 's,\]\(([a-z0-9]+\.md),](../source/docs/\1,g' docs/assignment.md >"$top/report/answers.md"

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
