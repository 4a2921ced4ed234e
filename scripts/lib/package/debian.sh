# shellcheck shell=bash disable=SC2154 # scripts/package sets $stage, $out, $native and $version
# The Debian packages, which debhelper makes from packaging/debian and a platform's build.

debian_changelog() {
  cat <<END
sugi ($version) unstable; urgency=medium

  * Release $version. CHANGELOG.md lists what changes.

 -- $(sed -n 's/^Maintainer: //p' packaging/debian/control)  $(date -R -d "@$SOURCE_DATE_EPOCH")
END
}

debian_copyright() {
  cat LICENSE <(echo) THIRD_PARTY.md <(echo) fonts/LICENSE-*.txt
  printf '\n%s\n' 'On Debian, the other licences are in /usr/share/common-licenses:'
  printf '  /usr/share/common-licenses/%s\n' Apache-2.0 GPL-3 LGPL-2.1 MPL-2.0
}

# pack_debian PLATFORM
pack_debian() {
  need_packages debhelper
  local triplet=${1#linux-}-linux-gnu soversion=${version%.*} folder=$stage/debian-$1 architecture dot_version
  local source=$folder/sugi
  architecture=$(dpkg-architecture --host-type "$triplet" --query DEB_HOST_ARCH 2>/dev/null)
  dot_version=$("$(program_of "$native")" -V 2>&1 | cut -d ' ' -f 5)

  install_linux "$1" "$source/installed" -Dprefix=/usr -Dlibdir="lib/$triplet" -Dpkgconfig.relocatable=false
  git ls-files -z README.md CHANGELOG.md THIRD_PARTY.md docs | xargs -0 cp --parents -t "$source"
  cp -r packaging/debian "$source"
  sed -i "s/@SOVERSION@/$soversion/" "$source/debian/control"
  mv "$source/debian/libsugi"{,"$soversion"}.install
  debian_changelog >"$source/debian/changelog"
  debian_copyright >"$source/debian/copyright"

  # The stand-in is the same for all architectures.
  local parts=any
  [ "$1" != "$native" ] || parts=any,all
  if ! (cd "$source" && DOT_VERSION=$dot_version dpkg-buildpackage --build=$parts --host-arch "$architecture" \
    --no-sign --no-check-builddeps) >"$folder/log" 2>&1; then
    cat "$folder/log" >&2
    fail "the Debian packages for $architecture could not be made"
  fi
  mv "$folder"/*.deb "$out"
}
