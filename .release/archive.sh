# Archives that depend on their files' names and contents alone. Needs GNU tar and zip.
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
  cd "$2" && normalise "${@:3}"
  tar --format=ustar --sort=name --owner=0 --group=0 --numeric-owner -c "${@:3}" | gzip -n >"$1"
)

pack_zip() (
  cd "$2" && normalise "${@:3}" && rm -f "$1"
  find "${@:3}" -type f | sort | zip -q -X "$1" -@
)
