#!/usr/bin/env bash
# Packs what make cross built for each OS/ARCH in the list $1 into dist/, with checksums. Those
# in the list $2 also get an archive of compiled tests.
set -euo pipefail
. .release/archive.sh

# begin starts the folder $name with a platform's programs.
begin() {
  name=bitply-$version-${1/\//-}${2:-}
  cp -R "bin/${1/\//-}" "$stage/$name"
  licenses "$stage/$name"/{hex,dc3,arena}* >"$stage/$name/LICENSES.txt"
}

mkdir -p dist
for platform in $1; do
  begin "$platform"
  cp -R docs "$stage/$name"
  cp .release/archive-README.md "$stage/$name/README.md"
  if [[ $platform == windows/* ]]; then
    pack_zip "$PWD/dist/$name.zip" "$stage" "$name"
  else
    pack_tar "$PWD/dist/$name.tar.xz" "$stage" "$name"
  fi
  rm -r "${stage:?}/$name"
done

for platform in $2; do
  begin "$platform" -tests
  cp .release/run-tests "$stage/$name"
  for package in $(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{slice .ImportPath 7}}{{end}}' ./...); do
    folder=$stage/$name/tests/$package
    GOOS=${platform%/*} GOARCH=${platform#*/} GOAMD64=v1 go test -c -vet=off -pgo=off -ldflags=-s -o "$folder/package.test" "./$package"
    [ ! -d "$package/testdata" ] || cp -R "$package/testdata" "$folder"
  done
  pack_tar "$PWD/dist/$name.tar.gz" "$stage" "$name"
  rm -r "${stage:?}/$name"
done
(cd dist && sha256sum "bitply-$version"-* | tee SHA256SUMS)
