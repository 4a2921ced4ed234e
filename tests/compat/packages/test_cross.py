"""The files for other platforms, as far as they can be read here. The macOS programs are not run."""

import hashlib
import re
import struct
import zipfile

from release_files import DIST, VERSION, PackageTest

WHEELS = {
    "linux-x86_64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux-aarch64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "macos-arm64": "macosx_11_0_arm64",
    "macos-x86_64": "macosx_11_0_x86_64",
    "windows-x86_64": "win_amd64",
}


class Cross(PackageTest):
    def program(self, platform):
        name = f"sugi-{VERSION}-{platform}"
        if platform.startswith("windows"):
            self.succeed("unzip", DIST / f"{name}.zip")
        else:
            self.succeed("tar", "-xf", DIST / f"{name}.tar.gz")
        (program,) = self.work.glob(f"{name}/bin/*")
        return program

    def test_each_wheel_and_debian_package_holds_the_program_of_its_archive(self):
        for platform, tags in WHEELS.items():
            program = self.program(platform)
            with zipfile.ZipFile(DIST / f"sugi_dot-{VERSION}-py3-none-{tags}.whl") as wheel:
                for name in "sugi", "dot", "tred":
                    entry = wheel.getinfo(f"sugi_dot-{VERSION}.data/scripts/{name}{program.suffix}")
                    self.assertTrue(wheel.read(entry) == program.read_bytes(), entry)
                    self.assertEqual(entry.external_attr >> 16, 0o100755)
        for platform, architecture in ("linux-x86_64", "amd64"), ("linux-aarch64", "arm64"):
            self.succeed("dpkg-deb", "--extract", DIST / f"sugi_{VERSION}_{architecture}.deb", architecture)
            self.succeed("cmp", self.program(platform), f"{architecture}/usr/bin/sugi")

    def test_the_arm_archive_has_a_static_program_and_libraries_for_arm(self):
        program = self.program("linux-aarch64")
        self.assertNotIn("INTERP", self.succeed("readelf", "--program-headers", program))
        headers = self.succeed("readelf", "--file-header", program, *program.parents[1].glob("lib/libsugi.*"))
        self.assertEqual(set(re.findall(r"Machine: +(.*)", headers)), {"AArch64"})

    def test_the_arm_library_depends_on_what_an_arm_machine_has(self):
        (package,) = DIST.glob("libsugi[0-9]*_arm64.deb")
        depends = self.succeed("dpkg-deb", "--field", package, "Depends").split(",")
        names = {re.search(r"[^\s:]+", each)[0] for each in depends}
        self.assertEqual(names, {"libc6", "libgcc-s1", "libstdc++6"})

    def test_lintian_passes_the_arm_packages(self):
        self.succeed("lintian", "--allow-root", "--fail-on", "error,warning", *DIST.glob("*_arm64.deb"))

    def test_the_macos_programs_need_only_macos_11(self):
        for cpu in "arm64", "x86_64":
            program = self.program(f"macos-{cpu}")
            headers = self.succeed("llvm-objdump", "--macho", "--private-headers", program)
            self.assertRegex(headers, rf"MH_MAGIC_64 +{cpu.upper()} .* EXECUTE .* PIE")
            self.assertEqual(re.findall(r"minos (\S+)", headers), ["11.0"])
            self.assertEqual(
                re.findall(r" name (/\S+)", headers), ["/usr/lib/dyld", "/usr/lib/libSystem.B.dylib"]
            )
            self.assertIn(f"(sugi {VERSION})".encode(), program.read_bytes())
            self.assertTrue((program.parents[1] / "libexec/sugi/dot").samefile(program))

    def test_the_signature_holds_that_apple_silicon_demands(self):
        program = self.program("macos-arm64")
        headers = self.succeed("llvm-objdump", "--macho", "--private-headers", program)
        start = int(re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", headers)[1])
        data = program.read_bytes()
        # The signature's first blob is its code directory, which holds the SHA-256 of each page before it.
        directory = data[start + struct.unpack_from(">I", data, start + 16)[0] :]
        magic, sums, pages, end, page_bits = struct.unpack_from(">I12xI8xII3xB", directory)
        self.assertEqual((magic, end), (0xFADE0C02, start))
        size = 1 << page_bits
        actual = b"".join(
            hashlib.sha256(data[at : min(at + size, end)]).digest() for at in range(0, end, size)
        )
        self.assertEqual(directory[sums : sums + 32 * pages], actual)
