#!/usr/bin/env bash
# Writes the Hex tournament's hand-in zip, from the agents that make has built.
set -euo pipefail
. .release/archive.sh

mkdir -p dist "$stage/zip" "$stage/bitply"
cp bin/submission/hex-* .release/hex "$stage/zip"
cp .release/submission-README "$stage/zip/README"
copy_source "$stage/bitply" -E '^(go\.(mod|sum)|(bitboard|search|hex|cmd/(hex|internal))/.*)$'
rm -r "$stage"/bitply/hex/{selfplay,gen}
cp docs/{hex,dev/architecture}.md "$stage/bitply"
licenses bin/submission/hex-* >"$stage/zip/LICENSES.txt"
pack_tar "$stage/zip/source.tar.gz" "$stage" bitply
pack_zip "$PWD/dist/submission-$MATRIC.zip" "$stage/zip" .
echo "dist/submission-$MATRIC.zip"
