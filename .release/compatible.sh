#!/usr/bin/env bash
# Fails if the Go API or the programs' interface has lost anything that a release had.
# APIDIFF is the command that runs apidiff.
set -euo pipefail
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

$APIDIFF -m -w "$work/api.zip" bitply
.release/interface.sh >"$work/interface.txt"

status=0
for release in .release/recorded/*; do
  # apidiff succeeds whatever it finds, and names every internal package that it skips.
  $APIDIFF -m -incompatible "$release/api.zip" "$work/api.zip" >"$work/breaks" 2> >(grep -v '^Ignoring internal' >&2)
  comm -23 "$release/interface.txt" "$work/interface.txt" | sed 's/.*/- &: removed or changed/' >>"$work/breaks"
  if [ -s "$work/breaks" ]; then
    echo "This breaks programs written for release ${release##*/}:" | cat - "$work/breaks" >&2
    status=1
  else
    echo "Compatible with release ${release##*/}."
  fi
done
exit $status
