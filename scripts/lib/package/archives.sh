# shellcheck shell=bash disable=SC2154 # scripts/package sets $stage, $out and $version
# The archives that are unpacked by hand, or by the GitHub Action.

# pack_archive PLATFORM
pack_archive() {
  local name=sugi-$version-$1
  local root=$stage/$name
  cp -a "$stage/$1" "$root"
  rm -rf "$root/share/doc"
  git ls-files -z README.md CHANGELOG.md LICENSE THIRD_PARTY.md 'fonts/LICENSE-*' docs | xargs -0 cp --parents -t "$root"
  [[ $1 != windows-* ]] || cp "$windows_notice" "$root/LICENSE-mingw-w64.txt"
  chmod -R u=rwX,go=rX,a-s "$root"
  find "$root" -exec touch --no-dereference -d "@$SOURCE_DATE_EPOCH" {} +
  if [[ $1 == windows-* ]]; then
    need_packages zip
    (cd "$stage" && find "$name" | sort | zip -qX "$out/$name.zip" -@)
  else
    tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
  fi
}

pack_source() {
  [ -z "$(git status --porcelain)" ] || echo "sugi: the source archive leaves out what is not committed" >&2
  git archive --prefix="sugi-$version/" -o "$out/sugi-$version-source.tar.gz" HEAD
}
