#!/usr/bin/env bash
# Runs the short tests for Linux on GOARCH $1 under qemu-$2. State files go both ways
# between that machine and this one, and it reads this one's 7x6 tablebase in the folder $3.
# A test shows that it writes the same tablebase bytes.
set -euo pipefail
qemu=qemu-$2
native=$PWD/bin
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT

GOARCH=$1 go build -pgo=off -o "$away/binaries/" ./cmd/...
mkdir "$away/emulated"
for program in hex dc3 arena; do
  printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$qemu" "$away/binaries/$program" >"$away/emulated/$program"
  chmod +x "$away/emulated/$program"
done

# The reader's answer must come from the writer's proof, with no node searched.
exchange() (
  writer=$1 reader=$2
  cd "$(mktemp -d -p "$away")"
  printf 'move\nstate\n2 2\n6 6\n-----1\n------\n------\n------\n------\n------\n' >request
  "$writer/hex" -time 5m <request
  "$reader/hex" -time 5m -v <request 2>&1 | grep 'score win  nodes 0 '
)
exchange "$native" "$away/emulated"
exchange "$away/emulated" "$native"
"$away/emulated/dc3" analyze -json -board 7x6 -tablebase-dir "$3" | grep '"result":"draw".*"tablebase":true'

# These tests limit or measure memory, and would count the emulator's own.
measuring=$(sed -n 's/^func \(Test[A-Za-z0-9]*\).*/\1/p' cmd/*_linux_test.go | paste -sd'|')
BITPLY_BIN=$away/emulated GOARCH=$1 go test -skip "^($measuring)$" -vet=off -exec "$qemu" -short -timeout 0 ./...
