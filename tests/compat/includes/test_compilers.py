"""`sugi includes -p` with real compilers, and with programs that it must not run."""

import json
import os
import shutil

from trees import TreeTest


def choice(condition):
    return f'#include <limits.h>\n#if {condition}\n#include "yes.h"\n#else\n#include "no.h"\n#endif\n'


class CompilerTest(TreeTest):
    def project(self, command, source, name="m.cpp"):
        entry = {"directory": str(self.root / "build"), "file": f"../app/{name}", "command": command}
        self.write({"build/compile_commands.json": json.dumps([entry])})
        self.write({f"app/{name}": source, "app/yes.h": "", "app/no.h": ""})

    def read(self, *flags, **variables):
        nodes, _ = self.graph("-p", "build", "--root", "app", *flags, env=os.environ | variables)
        return " ".join(name for name in nodes if name in ("yes.h", "no.h"))

    def spy(self, name):
        """A program that notes its arguments in `log`, and then is g++."""
        self.write({name: f'#!/bin/sh\necho "$*" >>{self.root}/log\nexec {shutil.which("g++")} "$@"\n'})
        (self.root / name).chmod(0o755)
        return f"{(self.root / name).parent}:{os.environ['PATH']}"


class Answers(CompilerTest):
    def test_the_branch_is_the_compilers(self):
        for command, name, condition in [
            ("g++", "m.cpp", "defined __GNUC__ && !defined __clang__ && !defined _WIN32"),
            ("clang++", "m.cpp", "__clang__ && __has_feature(cxx_rtti)"),
            ("clang++ -fno-rtti", "m.cpp", "!__has_feature(cxx_rtti)"),
            ("g++", "m.cpp", "__has_include(<optional>) && !__has_include(<none>) && INT_MAX > 32767"),
            ("g++", "m.cpp", "__has_builtin(__builtin_trap) && __has_cpp_attribute(nodiscard) > 201600"),
            ("g++ -fopenmp", "m.cpp", "_OPENMP > 200000"),
            ("g++ -ansi", "m.cpp", "__cplusplus < 201103L"),
            ("ccache gcc -std=c17", "m.c", "!true"),
            ("gcc", "m.S", "!defined __cplusplus"),
        ]:
            with self.subTest(command=command, condition=condition):
                self.project(command, choice(condition), name)
                self.assertEqual(self.read(), "yes.h")

    def test_a_flag_names_another_compiler_or_none(self):
        self.project("g++", choice("__clang__"))
        self.assertEqual(self.read(), "no.h")
        self.assertEqual(self.read("--compiler", "clang++"), "yes.h")
        self.assertEqual(self.read("--compiler", "none", PATH=self.spy("bin/g++")), "yes.h no.h")
        self.assertFalse((self.root / "log").exists())
        self.assertEqual(self.edges("app/m.cpp", "--compiler=clang++", "--no-system"), "app/m.cpp>app/yes.h")

    def test_a_named_compiler_that_cannot_be_asked_is_an_error(self):
        self.project("g++", "")
        done = self.run_sugi("-p", "build", "--compiler", "g+-", status=2)
        self.assertIn('cannot ask the compiler "g+-": it is not on PATH', done.stderr)

    def test_cpath_counts_as_the_projects(self):
        self.project("g++", "#include <x.h>\n")
        self.write({"app/inc/x.h": ["../yes.h"]})
        self.assertEqual(self.read(CPATH="app/inc"), "yes.h")
        self.assertEqual(self.read("--compiler", "none", CPATH="app/inc"), "")

    def test_a_compiler_that_fails_leaves_conditions_undecided(self):
        self.project("g++ -march=nonsense", choice("__linux__"))
        self.assertEqual(self.read(), "yes.h no.h")
        self.assertRegex(self.run_sugi("-p", "build").stderr, 'cannot ask "g\\+\\+".*nonsense')


class Trust(CompilerTest):
    def test_a_driver_on_the_path_gets_only_harmless_flags(self):
        self.project(
            "g++ -O2 -fplugin=./p.so -B. -specs=s -MD -MF d -o o -DA=$(x) -wrapper w", choice("__OPTIMIZE__")
        )
        self.assertEqual(self.read(PATH=self.spy("bin/g++"), DEPENDENCIES_OUTPUT="deps"), "yes.h")
        self.assertEqual((self.root / "log").read_text(), "-E -w -dM -v -x c++ -O2 -\n")
        self.assertFalse((self.root / "deps").exists())

    def test_nothing_else_is_run(self):
        for name in ("app/g++", "build/g++", "elsewhere/g++", "g++", "bin/tool"):
            self.spy(name)
        (self.root / "bin/c++").symlink_to("../app/g++")
        for command, folder in [
            ("g++", f"{self.root}/app"),
            ("g++", f"{self.root}/build"),
            ("g++", "."),
            ("g++", ""),
            ("./g++", f"{self.root}/build"),
            (f"{self.root}/elsewhere/g++", "/none"),
            ("c++", f"{self.root}/bin"),
            ("tool", f"{self.root}/bin"),
        ]:
            with self.subTest(command=command, folder=folder):
                self.project(command, choice("__GNUC__"))
                self.assertEqual(self.read(PATH=f"{folder}:/none"), "yes.h no.h")
                self.assertFalse((self.root / "log").exists())
