"""Input that is not quite DOT: what is drawn, what is said, and the exit code."""

import re

from test_command_line import InFolder


class Input(InFolder):
    def test_raw_markup_gives_a_picture_and_an_error(self):
        for label in ["label=<<b>bold</i>>", 'shape=record label="{open"']:
            with self.subTest(label):
                self.write("a.dot", f"digraph {{\n a [{label}]; a -> b }}")
                done = self.sugi("-q", "-Tsvg", "a.dot", "-o", "a.svg", code=1)
                self.assertRegex(done.stderr, r'^Error: a.dot:2:\d+: the label of node "a" is shown as plain')
                self.assertEqual(self.read("a.svg").count("<text"), 2)

    def test_names_with_typographic_signs_are_written_in_quotes(self):
        self.write("a.dot", 'digraph { "A–Z" -> "“x”" -> "甲\u3000乙" }')
        self.sugi("-Tcanon", "a.dot", "-o", "b.dot")
        self.sugi("-Tcanon", "b.dot", "-o", "c.dot")
        self.assertIn('"A–Z" -> "“x”"', self.read("b.dot"))
        self.assertEqual(self.read("c.dot"), self.read("b.dot"))

    def test_an_earlier_drawing_may_have_such_names_without_quotes(self):
        self.write("a.dot", 'digraph { r -> "A–Z"; r -> "甲\u3000乙" }')
        for first, second in [(20, 200), (200, 20)]:
            places = f'r [pos="110,90"] A–Z [pos="{first},18"] 甲\u3000乙 [pos="{second},18"]'
            self.write("old.dot", f'digraph {{ bb="0,0,220,108" {places} }}')
            self.sugi("-Tplain", "a.dot", "--like", "old.dot", "-o", "a.txt")
            _, a, b = (float(x) for x in re.findall(r"^node [^ ]+ ([^ ]+)", self.read("a.txt"), re.M))
            self.assertEqual(a < b, first < second)
