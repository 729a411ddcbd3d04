#!/usr/bin/env bash
# Installs bitply in each way that the README gives, and plays away from the checkout. So does
# the Hex hand-in.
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

make -s sample | grep -Ex '[1-7] [1-7]'
make -s dist submission PLATFORMS="$platform" TEST_PLATFORMS="$platform" MATRIC=CHECK
(cd dist && sha256sum -c SHA256SUMS)
cd "$away"

# readme runs the README's indented lines below a line that holds some words.
readme() {
  commands=$(sed -n "/$1/,/^[^ ]/{/^    /p}" "${2:-$source/README.md}")
  [ -n "$commands" ] || { echo "no commands follow \"$1\"" >&2; exit 1; }
  bash -euc "$commands"
}

archive=$(echo "$source"/dist/bitply-*-"${platform/\//-}".tar.xz)
[ "$(stat -c %s "$archive")" -lt 30000000 ] || { echo "$archive has 30 MB or more" >&2; exit 1; }
mkdir archive && cd archive && cp "$archive" .
PLATFORM=${platform/\//-} readme 'From an archive'
cd bitply-*/
plays_both "$PWD"
readme 'To try them' README.md </dev/null >/dev/null
grep -q 'Klaus Post' LICENSES.txt
cd "$away"

tar xzf "$source"/dist/bitply-*-"${platform/\//-}"-tests.tar.gz
bitply-*/run-tests -test.run 'Version1|Help' -test.bench 'WinDetection' -test.benchtime 1x | grep '^Benchmark'

# The clone is of the files as they stand, committed or not.
mkdir origin && (cd "$source" && . .release/archive.sh && copy_source "$away/origin")
git -C origin init -q && git -C origin add . && git -C origin -c user.name=check -c user.email=check@localhost commit -qm check
URL=file://$away/origin GOBIN=$away/installed readme 'From a git URL'
installed/hex -version | grep "commit $(git -C origin rev-parse HEAD | cut -c-12))"

mkdir program && cd program && go mod init program
sed -n '/^```go/,/^```$/{/^```/!p}' "$source/README.md" >main.go
readme 'To import the library'
go run . | grep -Ex 'black plays [a-k][0-9]+'
cd "$away"
rm -rf bitply origin
plays_both "$away/installed"

unzip -q "$source/dist/submission-CHECK.zip" -d 'hand in'
[ -z "$(find 'hand in' -mindepth 2)" ]
[ -s 'hand in/README' ]
plays_hex 'hand in/hex'
tar xzf 'hand in/source.tar.gz'
[ -z "$(find bitply -name 'dc3*' -o -name '*.pt')" ]
(cd bitply && go build -o hex.built ./cmd/hex)
plays_hex bitply/hex.built
echo "The packages play."
