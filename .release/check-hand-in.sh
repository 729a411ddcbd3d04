#!/usr/bin/env bash
# Unpacks the Dynamic Connect-3 hand-in away from the checkout, and builds it as its README says.
set -euo pipefail
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT

unzip -q dist/dc3-hand-in.zip -d "$away/hand in"
cd "$away/hand in/dc3-hand-in"
sh -c "$(grep '^    go build' README.md)"

for page in README.md report/answers.md report/assignment/report.md; do
  links=$(grep -oP '\]\(\K[^)#]+' $page)
  for link in $links; do
    [ -s "$(dirname $page)/$link" ] || { echo "$page links to $link, which is missing" >&2; exit 1; }
  done
done
rm -r source
for log in games/*.log "$(grep -o 'games/.*\.log' README.md)"; do
  ./dc3 replay "$log" | grep -E 'wins|threefold' >/dev/null || { echo "$log is no finished game" >&2; exit 1; }
done
./dc3 analyze -json -board 7x6 -tablebase-dir "$away" 2>/dev/null | grep '"result":"draw"'
echo "The hand-in builds and plays."
