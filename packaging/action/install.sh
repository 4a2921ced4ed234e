#!/usr/bin/env bash
# What action.yml runs: fetches the runner's archive, checks its sum, and puts it on PATH for the later steps.
# It must work with the Bash 3.2 of macOS, and with that of Git for Windows.
set -euo pipefail

fail() {
  echo "::error::sugi: $1"
  exit 1
}

version=${INPUT_VERSION:-$(sed -n "s/^  version: '\(.*\)'.*/\1/p" "$GITHUB_ACTION_PATH/meson.build")}
version=${version#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "version must be like 0.2.0, not '$version'"
from=${INPUT_FROM:-$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version}

case $INPUT_DOT in
  true | false) dot_flag=--dot-path ;;
  all) dot_flag=--dot-path=all ;;
  *) fail "dot must be true, false or all, not '$INPUT_DOT'" ;;
esac

extension=tar.gz unpack=(tar -xzf) sum=(sha256sum)
case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) platform=linux-x86_64 ;;
  Linux-ARM64) platform=linux-aarch64 ;;
  macOS-X64) platform=macos-x86_64 sum=(shasum -a 256) ;;
  macOS-ARM64) platform=macos-arm64 sum=(shasum -a 256) ;;
  # Windows on Arm emulates x86-64.
  Windows-X64 | Windows-ARM64) platform=windows-x86_64 extension=zip unpack=(unzip -q) ;;
  *) fail "there is no release for $RUNNER_OS on $RUNNER_ARCH" ;;
esac
name=sugi-$version-$platform
archive=$name.$extension

folder=$(mktemp -d "$RUNNER_TEMP/sugi.XXXXXX")
for file in SHA256SUMS "$archive"; do
  if [[ $from == *://* ]]; then
    curl --fail --silent --show-error --location --retry 3 --output "$folder/$file" "$from/$file"
  else
    cp "$from/$file" "$folder"
  fi || fail "can't get $from/$file"
done

cd "$folder"
actual=$("${sum[@]}" <"$archive")
grep -qxF "${actual%% *}  $archive" SHA256SUMS || fail "$archive does not match SHA256SUMS"
"${unpack[@]}" "$archive"

dot_path=$("$name/bin/sugi" "$dot_flag")
echo "$folder/$name/bin" >>"$GITHUB_PATH"
[ "$INPUT_DOT" = false ] || echo "$dot_path" >>"$GITHUB_PATH"
printf 'version=%s\ndot-path=%s\n' "$version" "$dot_path" >>"$GITHUB_OUTPUT"
