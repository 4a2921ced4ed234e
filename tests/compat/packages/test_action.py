"""The script of the GitHub Action, given the variables of a runner and dist/ as the release."""

import functools
import http.server
import platform
import shutil
import threading
from pathlib import Path

from release_files import DIST, ROOT, SVG, VERSION, PackageTest

SCRIPT = ["bash", ROOT / "packaging/action/install.sh"]
ARCHIVE = f"sugi-{VERSION}-linux-{platform.machine()}.tar.gz"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Action(PackageTest):
    def setUp(self):
        super().setUp()
        self.release = self.work / f"server/owner/sugi/releases/download/v{VERSION}"
        self.release.mkdir(parents=True)
        for name in ARCHIVE, "SHA256SUMS":
            shutil.copy(DIST / name, self.release)
        (self.work / "runner temp").mkdir()
        (self.work / "path").touch()
        self.runner = dict(
            GITHUB_ACTION_PATH=ROOT,
            GITHUB_PATH=self.work / "path",
            GITHUB_OUTPUT=self.work / "output",
            RUNNER_TEMP=self.work / "runner temp",
            RUNNER_OS="Linux",
            RUNNER_ARCH={"x86_64": "X64", "aarch64": "ARM64"}[platform.machine()],
            INPUT_VERSION="",
            INPUT_DOT="false",
            INPUT_FROM=self.release.relative_to(self.work),
        )

    def install(self, **variables):
        """Returns the PATH of the later steps."""
        self.succeed(*SCRIPT, **{**self.runner, **variables})
        return ":".join((self.work / "path").read_text().splitlines())

    def check_refusal(self, message, **variables):
        self.assertIn(f"::error::sugi: {message}", self.refuse(*SCRIPT, **{**self.runner, **variables}))
        self.assertEqual((self.work / "path").read_text(), "")

    def test_it_adds_sugi_alone(self):
        path = self.install()
        self.assertEqual(self.succeed("sugi", "-Tsvg", PATH=path), SVG)
        self.assertIsNone(shutil.which("dot", path=path))
        outputs = dict(line.split("=") for line in (self.work / "output").read_text().splitlines())
        self.assertEqual(outputs["version"], VERSION)
        self.assertEqual(self.succeed(Path(outputs["dot-path"], "dot"), "-Tsvg"), SVG)

    def test_it_adds_dot_if_asked(self):
        path = self.install(INPUT_DOT="true", INPUT_VERSION=f"v{VERSION}")
        self.assertEqual(self.succeed("dot", "-Tsvg", PATH=path), SVG)
        self.assertIsNone(shutil.which("gvpr", path=path))
        self.assertIsNotNone(shutil.which("gvpr", path=self.install(INPUT_DOT="all")))

    def test_by_default_it_downloads_from_its_own_repository(self):
        handler = functools.partial(QuietHandler, directory=self.work / "server")
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}"
        self.runner.update(INPUT_FROM="", GITHUB_SERVER_URL=url, ACTION_REPOSITORY="owner/sugi", no_proxy="*")
        self.check_refusal(f"can't get {url}/owner/sugi/releases/download/v9.9.9/", INPUT_VERSION="9.9.9")
        self.assertEqual(self.succeed("sugi", "-Tsvg", PATH=self.install()), SVG)

    def test_a_changed_archive_is_refused(self):
        with open(self.release / ARCHIVE, "ab") as archive:
            archive.write(b"\0")
        self.check_refusal(f"{ARCHIVE} does not match")

    def test_an_archive_without_a_sum_is_refused(self):
        (self.release / "SHA256SUMS").write_text("")
        self.check_refusal(f"{ARCHIVE} does not match")

    def test_bad_inputs_are_named(self):
        self.check_refusal("dot must be", INPUT_DOT="yes")
        self.check_refusal("version must be", INPUT_VERSION="latest")
        self.check_refusal("there is no release for Linux on ARM", RUNNER_ARCH="ARM")
        self.check_refusal("can't get elsewhere/", INPUT_FROM="elsewhere")
