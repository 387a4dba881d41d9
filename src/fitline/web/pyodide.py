"""Which snippets get a Run button, and whether Pyodide's older Python accepts them."""

import ast
import builtins
import json
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from fitline.execution.runner import SnippetRunner

# The build hook lists this by running Pyodide itself.
API_PATH = Path(__file__).parents[1] / "vendor/pyodide-api.json"
BROWSER_PACKAGES = sys.stdlib_module_names | {"numpy"}


def collect_runnable_files(snippets: SnippetRunner, name: str) -> dict[str, str] | None:
    """A snippet and those it imports, by path. None if it needs a package that is not shipped."""
    files: dict[str, str] = {}
    pending = [name]
    while pending:
        module = pending.pop()
        file, stem = module.replace(".", "/") + ".py", module.rpartition(".")[2]
        if file in files or module.partition(".")[0] in BROWSER_PACKAGES:
            continue
        if snippets.get_path(stem) is None:
            return None
        files[file] = snippets.get_source(stem)[0]
        try:
            tree = ast.parse(files[file])
        except SyntaxError:
            return None  # reported when the snippet runs
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                pending += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                pending.append(node.module or "")
    return files


def find_incompatibilities(code: str) -> Iterator[tuple[int, int, str]]:
    """The line, column and message of each construct or standard name that Pyodide lacks."""
    version, modules = _load_api()
    prefix = f"the Run button uses Python {version[0]}.{version[1]}"
    try:
        tree = ast.parse(code, feature_version=version)
    except SyntaxError as error:
        yield error.lineno or 1, error.offset or 1, f"{prefix}: {error.msg}"
        return
    # feature_version does not reject these.
    for node in ast.walk(tree):
        match node:
            case ast.Import(is_lazy=1) | ast.ImportFrom(is_lazy=1):
                yield node.lineno, node.col_offset + 1, f"{prefix}, which has no lazy imports"
            case (
                ast.ListComp(elt=ast.Starred())
                | ast.SetComp(elt=ast.Starred())
                | ast.GeneratorExp(elt=ast.Starred())
                | ast.DictComp(value=None)
            ):
                message = f"{prefix}, which has no unpacking in comprehensions"
                yield node.lineno, node.col_offset + 1, message
    for node, qualified_name in _find_qualified_names(tree):
        module, *attributes = qualified_name.split(".")
        if module in sys.stdlib_module_names and not (
            module in modules and set(attributes[:1]) <= set(modules[module])
        ):
            name = qualified_name.removeprefix("builtins.")
            yield node.lineno, node.col_offset + 1, f"{prefix}, which has no {name} in a browser"


@cache
def _load_api() -> tuple[tuple[int, int], dict[str, list[str]]]:
    api = json.loads(API_PATH.read_bytes())
    return tuple(api["version"]), api["modules"]


def _find_qualified_names(tree: ast.Module) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    nodes = list(ast.walk(tree))
    imports = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    aliases = {alias.asname or alias.name: alias.name for alias in imports}
    bound_names = set()
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.alias(name=name):
                bound_names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                bound_names.add(name)
    for node in nodes:
        match node:
            case ast.Import(names=names):
                yield from ((node, alias.name) for alias in names)
            case ast.ImportFrom(module=str(module), names=names):
                yield from ((node, f"{module}.{alias.name}".removesuffix(".*")) for alias in names)
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in aliases:
                yield node, f"{aliases[name]}.{attribute}"
            case ast.Name(id=name) if hasattr(builtins, name) and name not in bound_names:
                yield node, f"builtins.{name}"
