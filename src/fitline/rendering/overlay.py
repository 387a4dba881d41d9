"""Show diagnostics in the preview: all of them in a panel, and each formula's beside it."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from fitline.claims import Claim
from fitline.diagnostics import Diagnostic
from fitline.markup import Element, create_element, find_by_class

STYLE = Path(__file__).with_suffix(".css")


def mark_formulas(
    root: Element, claims: Sequence[Claim], diagnostics: Sequence[Diagnostic]
) -> None:
    for diagnostic in diagnostics:
        claim = next((claim for claim in claims if _contains_location(claim, diagnostic)), None)
        for span in find_by_class(root, "span", "maths") if claim else ():
            assert claim
            is_same_line = span.get("data-line") == str(claim.location.line)
            if is_same_line and span.get("data-tex").split() == claim.text.split():
                span.classes.add("invalid")
                note = create_element(
                    f'<span class="diagnostic">{escape(diagnostic.message)}</span>'
                )
                note.tail, span.tail = span.tail, None
                span.addnext(note)
                break


def _contains_location(claim: Claim, diagnostic: Diagnostic) -> bool:
    start, lines = claim.location, claim.text.split("\n")
    last_column = len(lines[-1]) + (start.column if len(lines) == 1 else 1)
    end = (start.line + len(lines) - 1, last_column)
    position = (diagnostic.location.line, diagnostic.location.column)
    return claim.kind == "formula" and (start.line, start.column) <= position <= end


def format_panel(text: str) -> str:
    return (
        f"<style>{STYLE.read_text('utf-8')}</style>"
        '<details class="diagnostics" open><summary>This course would not build</summary>'
        f'<pre tabindex="0">{escape(text)}</pre></details>'
    )
