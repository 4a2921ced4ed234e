"""Programs written for release 0.1.0 still build against the installed library, and still run."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from outputs import ROOT, SUGI

RELEASE = Path(__file__).with_name("0.1.0")

PRINTED = {
    "convert": ">measure</text>",
    "builder": 'href="Circle.html" title="Circle"',
    "layout": r"\A(box at [\d.]+,[\d.]+\n){3}(curve( [\d.]+,[\d.]+){4,}\n){2}\Z",
    "draw": ">program</text>",
}

FIELDS = {
    "sugi_diagnostic": "is_error line column file message text",
    "sugi_attribute": "name value html",
    "sugi_point": "x y",
}


class Programs(unittest.TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command, **options):
        done = subprocess.run(command, cwd=self.work, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def install(self):
        """Returns the prefix and the folder of the libraries."""
        self.call(
            "meson", "install", "--no-rebuild", "-C", Path(SUGI).parent, "--destdir", self.work / "stage"
        )
        return next(self.work.rglob("bin/sugi")).parents[1], next(self.work.rglob("libsugi.so")).parent

    def test_the_examples(self):
        prefix, _ = self.install()
        self.call(
            "cmake", "-S", RELEASE / "programs", "-B", "build", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}"
        )
        self.call("cmake", "--build", "build")
        for name, printed in PRINTED.items():
            self.assertRegex(self.call(f"build/{name}"), printed)

    def test_the_calls_of_the_manual(self):
        prefix, libraries = self.install()
        source = RELEASE / "programs/manual.cpp"
        self.call("c++", "-std=c++20", source, f"-I{prefix}/include", f"-L{libraries}", "-lsugi")
        printed = self.call("./a.out", env={**os.environ, "LD_LIBRARY_PATH": str(libraries)})
        self.assertEqual(printed, "all calls work\n")

    def test_the_c_api_keeps_its_binary_form(self):
        old = (RELEASE / "sugi.h").read_text()
        constants = re.findall(r"(SUGI_\w+) =", old)
        offsets = [f"offsetof({name}, {field})" for name in FIELDS for field in FIELDS[name].split()]
        sizes = ["sizeof(sugi_attribute)", "sizeof(sugi_point)"]  # callers make arrays of these
        prints = "".join(f'printf("{each} %d\\n", (int){each});' for each in constants + offsets + sizes)
        functions = re.findall(r"SUGI_API [^;]*?(sugi_\w+)\(", old)
        self.assertEqual((len(constants), len(functions)), (53, 47))

        # A second declaration with another type does not compile.
        again = "".join(re.findall(r"(?:SUGI_API|typedef [^;{]*\(\*)[^;]*;", old))
        uses = "".join(f"(void){name};" for name in functions)

        def numbers(header):
            source = f'#include <stdio.h>\n#include "{header}"\nvoid use(void) {{ {uses} }}\n{again}'
            source += f"int main(void) {{ {prints} }}"
            self.call("cc", "-std=c11", f"-I{ROOT}/include", "-xc", "-", input=source)
            return self.call("./a.out")

        self.assertEqual(numbers(ROOT / "include/sugi/sugi.h"), numbers(RELEASE / "sugi.h"))
