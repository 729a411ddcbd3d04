#!/usr/bin/env bash
# Lists what scripts can rely on in the source in this folder, one item a line: commands,
# flags, player keys, HTP commands and JSON keys. Needs a python3 with PyTorch.
set -euo pipefail
export LC_ALL=C PYTHONDONTWRITEBYTECODE=1
bin=$(mktemp -d)
trap 'rm -rf "$bin"' EXIT
go build -o "$bin" ./cmd/... ./hex/train
export PATH=$bin:$PATH

# Prints each line of input after a title.
under() { while read -r line; do echo "$* $line"; done; }

# A switch that comes to need a value is a break too.
flags() {
  echo "$*"
  "$@" -h 2>&1 | sed -nE 's/^  (-[a-z0-9-]+) .*/\1 VALUE/p; t; s/^  (-[a-z0-9-]+).*/\1/p' | under "$@"
}

json_keys() {
  "$@" | python3 -c '
import json, sys
def walk(path, value):
    print(path, {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}[type(value)])
    if isinstance(value, dict):
        for key in value: walk(f"{path}.{key}", value[key])
    elif isinstance(value, list):
        for item in value: walk(f"{path}[]", item)
walk("$", json.load(sys.stdin))' | under "${@:1:3}"
}

{
  for program in hex dc3 arena; do
    flags $program
    commands=$($program -h | sed -nE '/^Commands/,/^$/s/^  ([a-z0-9-]+) .*/\1/p')
    for command in $commands; do flags $program "$command"; done
  done
  commands=$({ train || true; } 2>&1 | sed -nE 's/^train ([a-z0-9-]+) .*/\1/p')
  for command in $commands; do flags train "$command"; done

  commands=$(python3 hex/train/train.py -h | sed -nE 's/^  \{(.*)\}$/\1/p' | tr , ' ')
  for command in $commands; do
    echo "train.py $command"
    python3 hex/train/train.py "$command" -h | sed -nE 's/^  (--[a-z0-9-]+) [A-Z{].*/\1 VALUE/p; t; s/^  (--[a-z0-9-]+).*/\1/p' | under train.py "$command"
  done

  arena -h | grep -E '^  [a-z]+=' | grep -oE '[a-z]+=' | under arena -engine
  echo list_commands | hex htp | sed 's/^= //; /^$/d' | under hex htp

  json_keys hex analyze -json -depth 2 '#11,c2f6'
  json_keys hex solve -json '#4,a1'
  json_keys dc3 analyze -json -moves -time 1ms
} | sort -u
