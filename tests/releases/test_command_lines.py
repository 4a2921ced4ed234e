"""The command lines that the manual of release 0.1.0 shows still do what it says."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from outputs import ROOT, SUGI

RELEASE = Path(__file__).with_name("0.1.0")

FILES = {
    "a.dot": 'digraph { a -> b; a [URL="a.html"] }',
    "two.dot": "digraph { c } graph { d }",
    "-dash.dot": "digraph { dash }",
    "bad.dot": "digraph { a -> }",
    "warns.dot": "digraph { a [shape=blob] }",
    "script.dot": 'digraph { a [URL="javascript:go()"] }',
    "fan.dot": "digraph { r -> { " + " ".join(f"leaf{n}" for n in range(16)) + " } }",
    "flags.rsp": "-I include -DGLAZED",
    "macros.h": "#define GLAZED\n",
}

FORMATS = {
    "canon dot gv xdot": "digraph",
    "json json0 dot_json": '"objects"',
    "plain plain-ext": "^edge a b",
    "cmapx cmapx_np": "<area ",
    "imap": "^base referer",
    "svg": "<svg ",
    "png": r"\A.PNG",
    "jpg jpeg jpe": r"\A\xff\xd8",
    "gif": r"\AGIF8",
    "pdf": r"\A%PDF",
    "ps ps2 eps": r"\A%!PS",
    "svgz": r"\A\x1f\x8b",
}

# A Bash command that must succeed, and what it must print.
# `lacks TEXT` prints "absent" for input without the text.
DRAWING = [
    ("sugi a.dot", r"(?s)\Adigraph.*pos="),
    ("sugi -Tsvg a.dot -o a.svg && cat a.svg", "<svg "),
    ("sugi -T svg - <a.dot", "<svg "),
    ("sugi -Tsvg -- -dash.dot", ">dash<"),
    ("sugi -Tsvg -o 1 -Tcmapx -o 2 -Tplain a.dot && head -qc4 1 2", r"^stop\n<\?xm<map"),
    ("sugi -Tsvg -o 1 -o 2 a.dot && cmp 1 2 && cat 2", "<svg "),
    ("sugi -Tpng -Tcmapx -O a.dot two.dot && echo *.png", "^a.dot.png two.dot.2.png two.dot.png$"),
    ("sugi -Tpng:cairo:gd -O a.dot && echo *.png", "^a.dot.gd.cairo.png$"),
    ("sugi -Tsvg -O <a.dot && echo *.svg", "^noname.gv.svg$"),
    ("sugi -Tsvg -o 1 two.dot", ">d<"),
    ("sugi -Tsvg </dev/null | wc -c", "^0$"),
    ("sugi -y -Tplain a.dot", r"^node a \S+ 0.25 "),
    ("sugi -Tsvg -Gbgcolor=azure -Ncolor=red -Ecolor=blue a.dot", r'(?s)"azure".*"red".*"blue"'),
    ("sugi -Tcanon -Acolor=red -Gcenter a.dot", r"(?s)center=true.*(color=red.*){3}"),
    ("cmp <(sugi --effort 4 -Tsvg fan.dot) <(sugi -Geffort=4 -Tsvg fan.dot) && echo same", "same"),
    ("sugi -Tjson -o e a.dot && sugi --like e -Tsvg -o a.svg -Tjson -o e a.dot && cat e", '"pos"'),
    ('sugi -Tpng --font "$FONT" --font="$FONT" a.dot', "PNG"),
    ("sugi -Kneato --layered -Tsvg a.dot", "<svg "),
    ("sugi -Kneato a.dot; echo $?", "^1$"),
    ("sugi --drop-script-urls script.dot -q -Tsvg | lacks javascript", "absent"),
    ("sugi --limit nodes=1 a.dot 2>&1; echo $?", r"(?s)limit: nodes.*^1$"),
    *(
        (f"sugi --limit {name}=100000 -Tsvg a.dot", "<svg ")
        for name in "inputBytes nodes edges impliedEdges subgraphs attributes expandedBytes".split()
        + "nesting tableCells marks coordinate pixels".split()
    ),
    ("sugi -j 2 -Tsvg a.dot two.dot", r"(?s)>a<.*>c<.*>d<"),
    ("sugi warns.dot 2>&1", r"^Warning: warns.dot:1:\d+: "),
    ("sugi -q warns.dot 2>&1 | lacks Warning", "absent"),
    ("sugi -v a.dot 2>&1 >/dev/null", r"a\.dot.*\d"),
    ("sugi --dot-path", "libexec/sugi$"),
    ("sugi -V 2>&1 >/dev/null", r"^dot - graphviz version 2\.43\.0 \(sugi \d+\.\d+\.\d+\)$"),
    ("sugi --version", r"^sugi \d+\.\d+\.\d+$"),
    ("sugi '-?' && sugi --help", r"(?s)Usage: sugi.*Usage: sugi"),
    ("sugi -Kdot -n -s -x -Tsvg a.dot", "<svg "),
    ("sugi -c a.dot | wc -c", "^0$"),
    ("SUGI_FLAGS=\"-Tsvg '-Glabel=two words'\" sugi a.dot", ">two words<"),
    (
        "sugi -Tsvg bad.dot a.dot 2>&1; echo $?",
        r"(?s)^Error: bad.dot:1:16: syntax error in line 1.*<svg .*^1$",
    ),
    ("sugi missing.dot; echo $?", "^2$"),
    ("sugi -Tsvg -Gmaxwidth=500 fan.dot", r'<svg width="([1-4]\d\d|500)pt"'),
    ("sugi -Tsvg -Ghighlight a.dot", ":hover"),
    ("sugi -Tsvg -Gtheme=auto a.dot", "color-scheme"),
    ("sugi -Tsvg -Gtheme=dark a.dot | lacks 'fill=\"white\"'", "absent"),
    ("sugi -Tsvg -Gaccessible a.dot", "aria-label"),
    ("sugi -Tsvg -Gcompact a.dot | lacks '<!--'", "absent"),
    *((f"sugi -T{name} a.dot", start) for names, start in FORMATS.items() for name in names.split()),
]

# `edges ARGUMENT...` prints the edges of an include graph.
KILN, CLAY, GLAZE = (f'"include/app/{name}.h"' for name in ("kiln", "clay", "glaze"))
INCLUDES = [
    ("sugi includes src/main.c -I include -o m.svg && cat m.svg", ">app/kiln.h<"),
    ("sugi includes src/main.c -Tpng -o m.png -Tcmapx -o m.map && cat m.map", 'href="include/app/kiln.h"'),
    ("sugi includes src/main.c -O && echo src/*.svg", "^src/main.c.svg$"),
    ("edges src/main.c -iquote include -I include", f"{KILN} -> {CLAY}"),
    ("edges src/main.c -I src -isystem include", '-> "<app/kiln.h>"'),
    ("edges src/main.c -I src -idirafter include", '-> "<app/kiln.h>"'),
    *(
        (f"edges src/main.c {flags}", f"{KILN} -> {GLAZE}")
        for flags in ("-D GLAZED=1", "-imacros macros.h", "@flags.rsp", "--all-branches", "-p build")
    ),
    ("edges src/main.c -DGLAZED -U GLAZED -std=c11 -x c | lacks glaze", "absent"),
    ("edges src/main.c -include macros.h", '"src/main.c" -> "macros.h"'),
    ("edges -p build", f'"src/main.c" -> {KILN}'),
    ("edges --included-by include/app/clay.h", "src/gone.c"),
    ("edges src --exclude gone.c | lacks gone", "absent"),
    ("edges src --no-system | lacks stdio", "absent"),
    ("edges src/main.c --why stdio.h | wc -l", "^1$"),
    ("edges . --folders 1 --reduce --no-system", r'^\s*"?src/?"? -> "?include'),
    ("edges src/main.c --depth 1 | wc -l", "^2$"),
    ("edges src/main.c --max-nodes 2 | wc -l", "^1$"),
    ("sugi includes src --group", 'class="cluster'),
    ("sugi includes src --cycles && echo none", "none"),
    (
        "sugi includes . --cycles -DGLAZED; echo $?",
        r"(?s)^Cycle: include/app/.*kiln.h:4: includes glaze.h.*^1$",
    ),
    ("sugi includes include/app/kiln.h --root include/app -Tcanon", '"kiln.h" -> "clay.h"'),
    (
        "sugi includes src/main.c --url '{path},{name},{doxygen},{Doxygen}'",
        "include/app/kiln.h,kiln.h,kiln_8h,kiln_8h",
    ),
    ("sugi includes src/main.c --url 'vscode://file{absolute}'", "vscode://file/.*/include/app/kiln.h"),
    ("sugi includes src/main.c --url '' | lacks href=", "absent"),
    ("sugi includes src/main.c --limit steps=1 2>&1; echo $?", "(?s)Error: .* steps.*^2$"),
    ("sugi includes . --site site -j 2 && cat site/index.html", "files/src/main.c.html"),
    ("sugi includes missing.c; echo $?", "^2$"),
]

FUNCTIONS = """
sugi() { "$SUGI" "$@"; }
edges() { sugi includes "$@" -Tcanon | grep -e '->'; }
lacks() { local text; text=$(cat) && [[ -n $text && $text != *"$1"* ]] && echo absent; }
"""


class CommandLines(unittest.TestCase):
    def check(self, table):
        environment = {**os.environ, "SUGI": SUGI, "FONT": str(next((ROOT / "fonts").rglob("*.ttf")))}
        for command, printed in table:
            with self.subTest(command), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(RELEASE / "tree", folder, dirs_exist_ok=True)
                entry = {"directory": folder, "file": "src/main.c", "command": "cc @flags.rsp src/main.c"}
                Path(folder, "build").mkdir()
                for name, text in {**FILES, "build/compile_commands.json": json.dumps([entry])}.items():
                    Path(folder, name).write_text(text)
                shell = ["bash", "-o", "pipefail", "-c", FUNCTIONS + command]
                done = subprocess.run(
                    shell, cwd=folder, env=environment, capture_output=True, encoding="latin-1"
                )
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertRegex(done.stdout, f"(?m){printed}")

    def test_drawing(self):
        self.check(DRAWING)

    def test_includes(self):
        self.check(INCLUDES)
