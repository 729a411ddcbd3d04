#!/usr/bin/env bash
# Writes the Hex tournament's hand-in zip, from the agents that make has built.
set -euo pipefail
. .release/archive.sh

mkdir -p dist "$stage/zip" "$stage/bitply"
cp bin/submission/hex-* .release/hex "$stage/zip"
cp .release/submission-README "$stage/zip/README"
# Outside a git clone, as in an unpacked source.tar.gz, take all that is not built.
if [ -e .git ]; then git ls-files -z; else find . \( -path ./bin -o -path ./dist \) -prune -o -type f -print0; fi |
  xargs -0 cp --parents -t "$stage/bitply"
pack_tar "$stage/zip/source.tar.gz" "$stage" bitply
pack_zip "$PWD/dist/submission-$MATRIC.zip" "$stage/zip" .
echo "dist/submission-$MATRIC.zip"
