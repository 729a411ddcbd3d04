#!/usr/bin/env bash
# Packs what make cross built for each OS/ARCH named into dist/, with checksums.
set -euo pipefail
. .release/archive.sh

mkdir -p dist
for platform in "$@"; do
  name=bitply-$version-${platform/\//-}
  cp -R "bin/${platform/\//-}" "$stage/$name"
  cp -R README.md docs "$stage/$name"
  if [[ $platform == windows/* ]]; then
    pack_zip "$PWD/dist/$name.zip" "$stage" "$name"
  else
    pack_tar "$PWD/dist/$name.tar.gz" "$stage" "$name"
  fi
  rm -r "${stage:?}/$name"
done
(cd dist && sha256sum "bitply-$version"-* | tee SHA256SUMS)
