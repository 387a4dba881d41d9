"""Imports point one way, and the package names nothing of this course."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "src/fitline"
# A package may import only from the layers after its own.
LAYERS = [
    {"cli", "extension"},
    {"project_cache", "page_selection"},
    {"mkdocs"},
    {"config"},
    {"rendering"},
    {"pipeline"},
    {"drills", "links", "navigation"},
    {"loading"},
    {"lint", "pdf", "notebooks"},
    {"markdown", "web"},
    {"verification"},
    {"execution", "typesetting", "notation"},
    {"formula", "reporting", "claims"},
    {"cache", "diagnostics", "markup", "numerals", "parallel", "settings", "suggestions"},
]


def list_source_files(pattern):
    files = PACKAGE.rglob(pattern)
    return [file for file in files if not {"vendor", "starter"} & set(file.parts)]


def build_import_graph():
    modules = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): file
        for file in list_source_files("*.py")
    }
    graph = {}
    for module, file in modules.items():
        graph[module] = set()
        tree = ast.parse(file.read_text())
        for node in ast.walk(tree):
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                node.body.clear()
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("fitline"):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[module].update(name if name in modules else node.module for name in names)
    return graph


def test_no_modules_import_each_other():
    graph = build_import_graph()
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_a_package_imports_only_from_lower_layers():
    depths = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}
    violations = [
        (module, imported)
        for module, imports in build_import_graph().items()
        for imported in imports
        if (own := module.split(".")[1]) != (other := imported.split(".")[1])
        and depths[other] <= depths[own]
    ]
    assert violations == []


def test_the_package_names_no_page_widget_or_example_of_the_course(real_project):
    options = real_project.settings.options
    names = [page.uri for page in real_project.pages if "/" in page.uri]
    names += [name for name in options["widgets"] if "-" in name]
    pattern = re.compile("|".join(map(re.escape, [*names, "five_points", "essentials"])), re.I)
    suffixes = (".py", ".js", ".css", ".html", ".typ")
    files = [file for file in list_source_files("*") if file.suffix in suffixes]
    assert [(file.name, name) for file in files for name in pattern.findall(file.read_text())] == []
