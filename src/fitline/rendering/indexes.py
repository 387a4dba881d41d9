"""What a page lists about the whole course: its questions and drills, and what was checked."""

import posixpath
import re
from html import escape

from fitline.diagnostics import DECLARED_PREFIX
from fitline.markup import find_by_class, parse_fragment, serialize_children
from fitline.pipeline import Project
from fitline.settings import PageInfo

COUNT_LABELS = {
    "executed": "Relations executed",
    "declared": "Statements declared, and matched but not executed",
    "unchecked": "Formulas marked as unchecked",
    "assumed": "Suppositions and definitions",
    "typed": "Typed numbers checked against a named quantity",
    "generated": "Numbers printed by code",
    "cited": "Cited facts",
    "labels": "Numerals marked as labels",
    "structural": "List numbers, timings and marks",
}
_PROGRESS = '<div class="app" data-app="progress">'
_COUNTS = '<div class="counts">'


def fill_indexes(html: str, project: Project, page: PageInfo) -> str:
    if _PROGRESS in html:
        html = html.replace(_PROGRESS, _PROGRESS + _format_progress_list(project, page))
    if _COUNTS in html:
        report = (
            _format_counts(project)
            + _format_declared_list(project)
            + _format_unchecked_list(project, page)
        )
        html = html.replace(_COUNTS, _COUNTS + report)
    return html


def _format_link(origin: PageInfo, target: PageInfo, anchor: str, html: str) -> str:
    path = posixpath.relpath(target.uri, posixpath.dirname(origin.uri) or ".")
    return f'<a href="{escape(path + (anchor and f"#{anchor}"))}" data-target>{html}</a>'


def _format_progress_list(project: Project, origin: PageInfo) -> str:
    sections, drills = [], []
    for page, document in zip(
        project.pages, project.loader.load_documents(project.pages), strict=True
    ):
        if not (document.questions or document.drills):
            continue
        root = parse_fragment(document.html)
        items = "".join(
            f'<li data-question="{escape(anchor)}">'
            f"{_format_link(origin, page, anchor, serialize_children(title))}</li>"
            for title in find_by_class(root, "p", "question-title")
            for anchor in title.xpath("../@id")
        )
        if items:
            name = f'<span class="progress-page">{escape(document.title)}</span>'
            sections.append(f"<details><summary>{name}</summary><ul>{items}</ul></details>")
        for drill in find_by_class(root, "div", "drill"):
            kind = drill.get("data-drill")
            count = len(project.load_drill_set(kind, document.drills[kind]).html)
            for heading in drill.xpath("preceding::*[self::h1 or self::h2 or self::h3][1]"):
                for permalink in heading.find_class("headerlink"):
                    permalink.drop_tree()
                link = _format_link(
                    origin, page, heading.get("id", ""), serialize_children(heading)
                )
                drills.append(f'<li data-drills="{kind}" data-count="{count}">{link}</li>')
    html = '<h2 id="questions">Questions</h2>' + "".join(sections)
    if drills:
        html += f'<h2 id="drills">Drills</h2><ul class="progress-drills">{"".join(drills)}</ul>'
    return html


def _format_counts(project: Project) -> str:
    counts, right = project.get_counts(), 'style="text-align: right;"'
    rows = (
        f"<tr><td>{label}</td><td {right}>{counts[key]:,}</td></tr>"
        for key, label in COUNT_LABELS.items()
    )
    header = f"<tr><th>What the course holds</th><th {right}>Count</th></tr>"
    return f"<table><thead>{header}</thead><tbody>{''.join(rows)}</tbody></table>"


def _format_declared_list(project: Project) -> str:
    keys = sorted(key for key in project.get_counts() if key.startswith(DECLARED_PREFIX))
    statements = (escape(key.removeprefix(DECLARED_PREFIX)) for key in keys)
    items = "".join(f'<li><span class="maths" data-tex="{tex}"></span></li>' for tex in statements)
    return f"<p>These statements are declared:</p><ul>{items}</ul>" if items else ""


def _format_unchecked_list(project: Project, origin: PageInfo) -> str:
    items = []
    for page, document in zip(
        project.pages, project.loader.load_documents(project.pages), strict=True
    ):
        if "data-unchecked" not in document.html:
            continue
        for span in parse_fragment(document.html).xpath(".//span[@data-unchecked]"):
            link = _format_link(origin, page, "", escape(document.title or page.uri))
            tex = escape(re.sub(r"\\label\{[^{}]*\}", "", span.get("data-tex")))
            formula = f'<span class="{span.get("class")}" data-tex="{tex}"></span>'
            items.append(f"<li>{link}: {escape(span.get('data-unchecked'))}<br>{formula}</li>")
    return f"<p>These formulas are not checked:</p><ul>{''.join(items)}</ul>" if items else ""
