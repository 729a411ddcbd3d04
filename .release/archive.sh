# Archives that depend on their files' names and contents alone. Needs GNU tar, xz and zip.
export LC_ALL=C TZ=UTC
version=$(sed -n 's/^const Version = "\(.*\)"/\1/p' cmd/internal/cli/version.go)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

normalise() {
  chmod -R u=rwX,go=rX "$@"
  find "$@" -exec touch -t 200001010000 {} +
}

# Both take the archive's full path, a folder, and the names in it to pack.
pack_tar() (
  # The programs share their networks and much code, which xz's long dictionary finds.
  case $1 in *.xz) squeeze=(xz -T1 --lzma2=preset=1,dict=64MiB) ;; *) squeeze=(gzip -n) ;; esac
  cd "$2" && normalise "${@:3}"
  tar --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -c "${@:3}" | "${squeeze[@]}" >"$1"
)

pack_zip() (
  cd "$2" && normalise "${@:3}" && rm -f "$1"
  find "${@:3}" -type f | sort | zip -q -X "$1" -@
)

# copy_source copies the project's files into the folder $1. The rest are grep's arguments, to choose among them.
copy_source() {
  if [ -e .git ]; then git ls-files -zco --exclude-standard; else find . \( -path ./bin -o -path ./dist \) -prune -o -type f -printf '%P\0'; fi |
    grep -z "${2:--e}" "${3:-}" | xargs -0 cp --parents -t "$1"
}

# licenses prints those of Go and of every module that is linked into some programs.
licenses() {
  printf '== Go ==\n\n'
  cat "$(go env GOROOT)/LICENSE"
  go version -m "$@" | awk '$1 == "dep" { print $2 }' | sort -u | while read -r module; do
    printf '\n== %s ==\n\n' "$module"
    find "$(go list -m -f '{{.Dir}}' "$module")" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -ipath '*/licenses/*' -o -iname 'copying*' \) |
      sort | grep . | xargs -d '\n' cat
  done
}
