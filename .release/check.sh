#!/usr/bin/env bash
# Checks that installed programs, this machine's archive and the hand-in zip play away
# from the checkout.
set -euo pipefail
source=$PWD
platform=$(go env GOOS)/$(go env GOARCH)
away=$(mktemp -d)
trap 'rm -rf "$away" "$source/dist/submission-CHECK.zip"' EXIT

plays_hex() { "$1" -time 300ms <"$source/docs/sample-request.txt" | grep -Ex '[1-7] [1-7]'; }
plays_both() {
  plays_hex "$1/hex"
  "$1/dc3" analyze | grep -E 'best move: (11E|54W)'
  "$1/arena" -engine proto=tournament "cmd=$1/hex -time 50ms" st=20 -engine proto=random -board 5 -rounds 1 >/dev/null
  grep -c 'joins its edges' match-*.jsonl | grep -x 2
  rm match-*.jsonl
}

make -s dist submission PLATFORMS="$platform" MATRIC=CHECK
(cd dist && sha256sum -c SHA256SUMS)
cd "$away"

tar xzf "$source"/dist/bitply-*-"${platform/\//-}".tar.gz
plays_both "$away"/bitply-*
bitply-*/run-tests -test.run 'Version1|Help' -test.bench 'WinDetection' -test.benchtime 1x | grep '^Benchmark'

unzip -q "$source/dist/submission-CHECK.zip" -d 'hand in'
[ -z "$(find 'hand in' -mindepth 2)" ]
[ -s 'hand in/README' ]
plays_hex 'hand in/hex'

# The zip's source is what a clone holds.
tar xzf 'hand in/source.tar.gz'
(cd bitply && GOBIN=$away/installed go install ./cmd/{hex,dc3,arena})
rm -r bitply
plays_both "$away/installed"
echo "The packages play."
