"""Read snippets/facts.toml, the outside facts that pages cite."""

import re
import tomllib
from pathlib import Path
from typing import Any

from fitline.diagnostics import Diagnostic, SourceLocation

FACTS_PATH = "snippets/facts.toml"


def load_facts(root: Path) -> tuple[dict[str, Any], list[Diagnostic]]:
    file = root / FACTS_PATH
    text = file.read_text("utf-8-sig", "replace") if file.exists() else ""
    try:
        facts = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, position = str(error).rpartition(" (at ")
        line = re.search(r"line (\d+)", position)
        location = SourceLocation(FACTS_PATH, int(line[1]) if line else text.count("\n") + 1)
        return {}, [Diagnostic(location, f"this is not valid TOML: {reason}", "invalid-facts")]
    diagnostics = []
    for name, entry in facts.items():
        if message := _validate_entry(name, entry):
            start = re.search(rf"^\[?{re.escape(name)}\b", text, re.M)
            line_number = text.count("\n", 0, start.start() if start else 0) + 1
            location = SourceLocation(FACTS_PATH, line_number)
            diagnostics.append(Diagnostic(location, message, "invalid-facts"))
    return ({} if diagnostics else facts), diagnostics


def _validate_entry(name: str, entry: object) -> str | None:
    if not isinstance(entry, dict):
        return f"{name} belongs under a [table] that names its source"
    if not entry.get("source"):
        return f'[{name}] is trusted, so it must say where it comes from: add source = "…"'
    phrases = entry.get("phrases", [])
    if not isinstance(phrases, list) or not all(isinstance(p, str) and p.strip() for p in phrases):
        return f'the phrases of [{name}] must be a list of text, such as ["Chapter 3"]'
    return None
