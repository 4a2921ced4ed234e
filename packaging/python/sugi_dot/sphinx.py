"""A Sphinx extension: sphinx.ext.graphviz, drawn by this package's sugi even where that is not on PATH."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.ext.graphviz import graphviz

from . import __version__, program_path

# A project that names any other program keeps it.
REPLACED = ("dot", "sugi")


def replace_setting(app: Sphinx, config: Config) -> None:
    if config["graphviz_dot"] in REPLACED:
        config["graphviz_dot"] = str(program_path())


def replace_layout_options(app: Sphinx, doctree: Any, name: str) -> None:
    """A directive's `:layout: dot` overrides the setting."""
    for node in doctree.findall(graphviz):
        if node["options"].get("graphviz_dot") in REPLACED:
            node["options"]["graphviz_dot"] = str(program_path())


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.graphviz")
    app.connect("config-inited", replace_setting)
    app.connect("doctree-resolved", replace_layout_options)
    return {"version": __version__, "parallel_read_safe": True, "parallel_write_safe": True}
