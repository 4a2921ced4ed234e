"""The scanner beside GCC, Clang and Doxygen, on Arm NN, Eigen, libstdc++ and sugi."""

import json
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from trees import REPOSITORY, TreeTest

FULL = os.environ.get("FULL", "") not in ("", "0")
EIGEN = Path("/usr/include/eigen3")
COMPILER = ["g++", "-x", "c++", "-std=c++20"]
# An include of these hangs on __has_builtin, which a list of macros leaves undecided.
ASKING_FOR_BUILTINS = [EIGEN / "Eigen/src/Core/arch/AltiVec/MatrixProduct.h"]


def output_of(command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def sample(files, count):
    files = sorted(files)
    return files if FULL else files[:: max(1, len(files) // count)]


class PeerTest(TreeTest):
    def copy_armnn(self):
        """Out of /usr/include, where g++ would take the headers for the system's."""
        for folder in Path("/usr/include").glob("armnn*"):
            shutil.copytree(folder, self.root / "include" / folder.name)
        return sorted(self.root.rglob("*.hpp"))


class Compiler(PeerTest):
    def compare(self, files, folders, least, extra=()):
        """Files that g++ cannot preprocess, for want of a library, have no answer to compare with."""
        flags = [f"-I{folder}" for folder in folders]
        macros = self.root / "macros.txt"
        macros.write_text(output_of([*COMPILER, *extra, "-dM", "-E", os.devnull]))
        compared = 0
        for file in files:
            done = subprocess.run([*COMPILER, *extra, *flags, "-MM", file], capture_output=True, text=True)
            if done.returncode != 0:
                continue
            expected = {Path(word).resolve() for word in done.stdout.split()[1:] if word != "\\"}
            arguments = [file, *flags, "--no-system", "--root", "/"]
            nodes, _ = self.graph(*arguments, "-imacros", macros)
            if file in ASKING_FOR_BUILTINS:
                self.assertLess(expected, {Path("/", name) for name in nodes}, file)
                nodes, _ = self.graph(*arguments, "--compiler", "g++", "-std=c++20")
            self.assertEqual({Path("/", name) for name in nodes}, expected, file)
            compared += 1
        print(f" {compared} of {len(files)} files compared", end=" ", flush=True)
        self.assertGreaterEqual(compared, least)

    def test_armnn(self):
        self.compare(sample(self.copy_armnn(), 20), [self.root / "include"], 15)

    def test_eigen(self):
        modules = [path for path in EIGEN.rglob("*") if path.is_file() and not path.suffix]
        self.compare(sample(modules + list(EIGEN.rglob("*.h")) * FULL, 10), [EIGEN], 6)

    def test_eigen_with_other_instruction_sets(self):
        for extra in (["-DEIGEN_DONT_VECTORIZE"], ["-march=native"]):
            self.compare([EIGEN / "Eigen/Dense"], [EIGEN], 1, extra)

    def test_sugi(self):
        folders = [REPOSITORY / "include", REPOSITORY / "src"]
        self.compare(sample([path for each in folders for path in each.rglob("*.[ch]pp")], 20), folders, 12)


class Database(PeerTest):
    """With a database, the project's headers are exactly those of its compiler's -M."""

    def compare(self, root, files, flags, least):
        for compiler in ("g++", "clang++"):
            for extra in ([], ["-fopenmp", "-O2", *["-mavx2", "-mfma"] * (platform.machine() == "x86_64")]):
                command = [compiler, "-x", "c++", "-std=c++20", *flags, *extra]
                entries = [
                    {"directory": str(self.root), "file": str(f), "arguments": [*command, str(f)]}
                    for f in files
                ]
                self.write({"compile_commands.json": json.dumps(entries)})
                compared = 0
                for file in files:
                    # -MG goes on where a header is missing, as Clang's omp.h may be.
                    done = subprocess.run([*command, "-M", "-MG", file], capture_output=True, text=True)
                    if done.returncode != 0:
                        continue
                    read = {Path(word).resolve() for word in done.stdout.split()[1:] if word[0] == "/"}
                    expected = {str(path.relative_to(root)) for path in read if path.is_relative_to(root)}
                    nodes, _ = self.graph(file, "-p", ".", "--root", root)
                    with self.subTest(file=file, command=command):
                        self.assertEqual({name for name in nodes if not name.startswith("<")}, expected)
                    compared += 1
                self.assertGreaterEqual(compared, least)

    def test_eigen(self):
        modules = [path for path in EIGEN.rglob("*") if path.is_file() and not path.suffix]
        self.compare(EIGEN, [EIGEN / "Eigen/Dense", *sample(modules, 4)], [f"-I{EIGEN}"], 3)

    def test_libstdcxx(self):
        listing = output_of([*COMPILER, "-M", "-include", "vector", os.devnull])
        root = Path(re.search(r"(\S+)/vector\s", listing)[1]).resolve()
        headers = [path for path in root.iterdir() if path.is_file() and not path.suffix]
        self.compare(root, [root / "algorithm", root / "cstdlib", *sample(headers, 4)], [], 3)

    def test_sugi(self):
        files = sample((REPOSITORY / "src").rglob("*.cpp"), 5)
        self.compare(REPOSITORY, files, [f"-I{REPOSITORY}/include", f"-I{REPOSITORY}/src"], 3)


class Doxygen(PeerTest):
    def doxygen(self, settings=""):
        """For each file: its page's name, and the edges of its include graph, by node name and by label."""
        common = (
            "RECURSIVE=YES\nINPUT=include\nINCLUDE_PATH=include\nEXTRACT_ALL=YES\nHAVE_DOT=NO\nQUIET=YES\n"
        )
        common += "GENERATE_HTML=NO\nGENERATE_LATEX=NO\nGENERATE_XML=YES\nXML_PROGRAMLISTING=NO\n"
        shutil.rmtree(self.root / "xml", ignore_errors=True)
        output_of(["doxygen", "-"], input=common + settings, cwd=self.root)
        files = [
            ElementTree.parse(path).find("compounddef") for path in (self.root / "xml").glob("*_8h*.xml")
        ]
        paths = {file.get("id"): file.find("location").get("file") for file in files}
        graphs = {}
        for file in files:
            nodes = file.findall("incdepgraph/node")
            names = {}
            for node in nodes:
                link = node.find("link")
                names[node.get("id")] = (
                    f"<{node.findtext('label')}>" if link is None else paths[link.get("refid")]
                )
            edges = {
                f"{names[n.get('id')]}>{names[c.get('refid')]}" for n in nodes for c in n.iter("childnode")
            }
            graphs[paths[file.get("id")]] = file.get("id"), edges
        return graphs

    def test_armnn_has_the_same_edges(self):
        headers = self.copy_armnn()
        graphs = self.doxygen()
        self.assertEqual(len(graphs), len(headers))
        for path, (_, edges) in graphs.items():
            with self.subTest(path):
                self.assertEqual(self.graph(path, "-Iinclude")[1], edges)

    def test_links_name_its_pages(self):
        names = ["a/Net_Socket.h", "a/x/same.h", "a/y/z/same.h", "b/c++ (old)-1.hpp"]
        self.write({"include/" + name: "int x;\n" for name in names} | {"m.c": names})
        for field, setting in (("{doxygen}", "NO"), ("{Doxygen}", "YES")):
            pages = [page for page, _ in self.doxygen(f"CASE_SENSE_NAMES={setting}\n").values()]
            drawn = self.run_sugi("m.c", "-Iinclude", "--url", field, "-Tcmapx").stdout
            self.assertEqual(sorted(re.findall('href="([^"]*)"', drawn)), sorted(pages))
