"""A reader can run any snippet that a page shows, from the code that the course shows."""

import ast
import re
from pathlib import Path

SHOWN_SNIPPET = re.compile(r"\{\{\s*(?:snippet|code)\s+([\w./]+)\s*\}\}")
PAGE_LINK = re.compile(r"\]\(([^)#\s]+\.md)[^)]*\)")


def find_local_imports(snippet, snippet_directory):
    """The files in snippet_directory that snippet imports, directly or through one another."""
    found, pending = set(), [snippet]
    while pending:
        for node in ast.walk(ast.parse(pending.pop().read_text(encoding="utf-8"))):
            modules = []
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            paths = {snippet_directory / f"{module.replace('.', '/')}.py" for module in modules}
            new_paths = set(filter(Path.is_file, paths)) - found
            found |= new_paths
            pending += new_paths
    return found


def find_hidden_imports(root):
    """(page, snippet, module) for each import shown neither on the page nor on one it links to."""
    snippets = {path.stem: path for path in (root / "snippets").rglob("*.py")}
    pages = {path.resolve(): path.read_text(encoding="utf-8") for path in root.glob("docs/**/*.md")}
    hidden_imports = []
    for page, text in pages.items():
        linked_texts = [pages[(page.parent / link).resolve()] for link in PAGE_LINK.findall(text)]
        available = SHOWN_SNIPPET.findall("\n".join([text, *linked_texts]))
        hidden_imports += [
            (page.name, name, module.stem)
            for name in SHOWN_SNIPPET.findall(text)
            for module in sorted(find_local_imports(snippets[name], root / "snippets"))
            if module.stem not in available
        ]
    return hidden_imports


def test_course_shows_every_module_that_its_shown_snippets_import(root):
    assert SHOWN_SNIPPET.search((root / "docs/beyond/output.md").read_text(encoding="utf-8"))
    assert find_hidden_imports(root) == []


def test_import_is_hidden_unless_on_the_page_or_a_linked_one(tmp_path):
    files = {
        "docs/lesson.md": "{{ snippet main }}\n\n    {{ code local }}\n\n[More](linked.md#code)",
        "docs/linked.md": "{{ code remote }}\n\n{{ output indirect }}",
        "docs/unlinked.md": "{{ code indirect }}",
        "snippets/main.py": "import numpy, local\nfrom helpers import remote",
        "snippets/local.py": "",
        "snippets/helpers/remote.py": "from indirect import value",
        "snippets/indirect.py": "value = 1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert sorted(find_hidden_imports(tmp_path)) == [
        ("lesson.md", "main", "indirect"),
        ("linked.md", "remote", "indirect"),
    ]
