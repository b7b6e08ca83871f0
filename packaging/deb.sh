#!/bin/sh
# usage: deb.sh BUILD VERSION MAINTAINER
# Packs BUILD/cgrade and BUILD/cgrade.1 into BUILD/cgrade_VERSION_ARCH.deb.
set -eu
umask 022
build=$1 version=$2 maintainer=$3

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "make deb needs Debian or Ubuntu, and: apt-get install dpkg-dev" >&2
    exit 1
fi
architecture=$(dpkg --print-architecture)
work=$build/deb
root=$work/debian/cgrade
trap 'rm -rf "$work"' EXIT

rm -rf "$work"
mkdir -p "$root/DEBIAN" "$root/usr/share/man/man1" "$root/usr/share/doc/cgrade"
install -D -s "$build/cgrade" "$root/usr/bin/cgrade"
gzip -9n <"$build/cgrade.1" >"$root/usr/share/man/man1/cgrade.1.gz"
if [ -d docs ]; then # the tool's own tarball has none
    cp -R docs/. "$root/usr/share/doc/cgrade"
fi
chmod -R u=rwX,go=rX,a-s "$root"

# dpkg-shlibdeps works only inside a source package, though an empty one will do.
: >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O --warnings=0 debian/cgrade/usr/bin/cgrade)

cat >"$root/DEBIAN/control" <<END
Package: cgrade
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, gcc, libc6-dev, valgrind
Recommends: bubblewrap, libcriterion-dev
Section: devel
Priority: optional
Description: auto-grader for C assignments
 Compiles each student's code, runs it in a sandbox and under Valgrind against
 the instructor's reference solution, and writes scored reports.
END
package=$build/cgrade_${version}_$architecture.deb
dpkg-deb --root-owner-group -Zgzip --build "$root" "$package" >/dev/null
echo "Wrote $package"
