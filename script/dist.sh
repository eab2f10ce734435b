#!/usr/bin/env bash
# Builds the release archives and the Linux images into dist/. The same commit and Go version give the same bytes.
# Needs Go, git, gzip, GNU tar and GNU coreutils. TARGETS narrows the list; VERSION names the build.
set -euo pipefail
cd "$(dirname "$0")/.."

# Windows is left out: see docs/setup.md.
targets=${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}
version=${VERSION:-$(git describe --tags --always --dirty)}
epoch=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir -p dist "$stage/common/completions"

build() {
	CGO_ENABLED=0 GOOS=$1 GOARCH=$2 GOAMD64=v1 GOARM64=v8.0 GOFLAGS=-mod=readonly GOWORK=off \
		go build -trimpath -buildvcs=false -o "$3" \
		-ldflags "-s -w -X $(go list -m)/internal/cli.version=$version" ./cmd/lanes
}

build "$(go env GOHOSTOS)" "$(go env GOHOSTARCH)" "$stage/lanes"
for shell in bash zsh fish; do
	"$stage/lanes" completion $shell >"$stage/common/completions/lanes.$shell"
done
git ls-files -z LICENSE NOTICE README.md CONTRIBUTING.md .env.example docs | xargs -0 cp --parents -t "$stage/common"

for target in $targets; do
	name=lanes-$version-${target/\//-}
	cp -R "$stage/common" "$stage/$name"
	build "${target%/*}" "${target#*/}" "$stage/$name/lanes"
	tar -C "$stage" --format=ustar --sort=name --mtime="@$epoch" --owner=0 --group=0 --numeric-owner \
		--mode=u=rwX,go=rX -cf - "$name" | gzip -9n >"dist/$name.tar.gz"
	if [[ $target == linux/* ]]; then
		GOFLAGS=-mod=readonly GOWORK=off go run ./script/image -version "$version" -epoch "$epoch" "$stage/$name/lanes" "dist/$name.oci.tar"
	fi
done

cd dist
LC_ALL=C sha256sum -- lanes-* | tee SHA256SUMS
