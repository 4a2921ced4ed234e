"""Under SERVER_NAME or --file-path, a graph reaches only the files of the folders that are given."""

from test_command_line import InFolder

ICON = '<svg width="90" height="90"/>'
USES = [
    'a [image="%s"]',
    'a [shapefile="%s"]',
    'a [label=<<table><tr><td><img src="%s"/></td></tr></table>>]',
]


class NamedFiles(InFolder):
    def setUp(self):
        super().setUp()
        for name in "public", "public2":
            (self.folder / name).mkdir()
        self.write("public/open.svg", ICON)
        self.write("public2/secret.svg", ICON)
        (self.folder / "public/out.svg").symlink_to("../public2/secret.svg")
        (self.folder / "public/in.svg").symlink_to("open.svg")

    def shows(self, statements, *flags, **env):
        return "<image" in self.sugi("-Tsvg", *flags, input=f"digraph {{ {statements} }}", env=env).stdout

    def test_a_server_reads_no_image(self):
        for use in USES:
            graph = use % (self.folder / "public2/secret.svg")
            self.assertTrue(self.shows(graph))
            self.assertFalse(self.shows(graph, SERVER_NAME="docs"))
            self.assertFalse(self.shows(graph, SERVER_NAME=""))
            self.assertFalse(self.shows(graph, "--file-path="))

    def test_only_the_given_folders_are_read(self):
        for name, shown in [
            ("open.svg", True),
            ("public/open.svg", True),
            ("/elsewhere/open.svg", True),
            ("in.svg", True),
            ("out.svg", False),
            ("secret.svg", False),
            ("public2/secret.svg", False),
            ("../public2/secret.svg", False),
        ]:
            graph = "imagepath=public2 " + USES[0] % name
            self.assertEqual(self.shows(graph, SERVER_NAME="docs", GV_FILE_PATH="none:public"), shown, name)
            self.assertEqual(self.shows(graph, "--file-path", "public/"), shown, name)

    def test_a_refused_file_looks_like_a_missing_one(self):
        def answer():
            done = self.sugi(
                "-Tsvg", "--file-path=public", input='digraph { a [image="public2/secret.svg"] }'
            )
            return done.stdout, done.stderr

        refused = answer()
        (self.folder / "public2/secret.svg").unlink()
        self.assertEqual(answer(), refused)
        self.assertRegex(refused[1], r"\AWarning: .*cannot read the image")

    def test_fontpath_is_confined_too(self):
        def reads(folder, *flags):  # a damaged font gives itself away by a warning
            return "bad.ttf" in self.sugi(f"-Gfontpath={folder}", *flags, "a.dot").stderr

        self.write("public2/bad.ttf", "no font")
        (self.folder / "public/bad.ttf").symlink_to("../public2/bad.ttf")
        self.assertTrue(reads("public2") and reads("public") and reads("public2", "--file-path=public2"))
        for folder in "public2", "public", "public/../public2":
            self.assertFalse(reads(folder, "--file-path=public"), folder)

    def test_svg_names_an_image_as_the_graph_does(self):
        done = self.sugi(
            "-Tsvg", f"-Gimagepath={self.folder}/public", input='digraph { a [image="open.svg"] }'
        )
        self.assertIn('<image xlink:href="open.svg"', done.stdout)

    def test_an_image_that_exists_but_is_of_no_use_is_an_error(self):
        self.write("empty.png", "")
        self.write("long.svg", ICON + " " * 200)
        for name, cause in ("empty.png", "empty"), ("long.svg", "limit: inputBytes"), ("a.dot", "not a PNG"):
            done = self.sugi(
                "-Tsvg", "--limit=inputBytes=99", input=f'graph {{ a [image="{name}"] }}', code=1
            )
            self.assertRegex(done.stderr, f'Error: .*"{name}" is left out: .*{cause}')
            self.assertEqual(done.stdout, self.sugi("-Tsvg", input="graph { a }").stdout)
