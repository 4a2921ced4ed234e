"""Packing again, later and with other settings, gives the same files.

PACKAGE_ARGUMENTS holds those that scripts/package was given.
test_source_package.py compares two compilations.
"""

import os

from release_files import DIST, ROOT, PackageTest


class Reproducible(PackageTest):
    maxDiff = None

    def test_the_sums_are_the_same(self):
        sums = DIST / "SHA256SUMS"
        earlier = sums.read_text()
        sums.unlink()
        command = f"umask 077 && scripts/package {os.environ.get('PACKAGE_ARGUMENTS', '')}"
        self.succeed("sh", "-c", command, cwd=ROOT, TZ="Asia/Tokyo", LC_ALL="C", TMPDIR=self.work)
        self.assertEqual(sums.read_text(), earlier)
