"""A page's bytes to its Markdown and front matter, within the stated limits."""

import re
from typing import Any

from fitline.diagnostics import Diagnostic, SourceLocation
from fitline.markdown.source_map import PageSource
from fitline.settings import PageInfo

MAX_PAGE_BYTES = 500_000
MAX_NESTING = 20  # of block quotes, lists and admonitions, and of front matter
_TOO_DEEP = re.compile(
    rf"(?m)^[ \t]*+(?:(?:> ?|[-*+] +|\d+\. +)[ \t]*+){{{MAX_NESTING + 1}}}(?![-* ]*$)"
    rf"|^ {{{4 * MAX_NESTING}}} *+(?:!!!|\?\?\?|===|[-*+] )"
)
_FRONT_MATTER = re.compile(r"(?sm)\A---[ \t]*\n(.*?)^(?:\.\.\.|---)[ \t]*$")


class SourceError(Exception):
    def __init__(self, path: str, line: int, code: str, message: str) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(SourceLocation(path, line), message, code)


def decode_page(page: PageInfo, data: bytes) -> PageSource:
    """A notebook becomes Markdown with the same line numbers."""
    if len(data) > MAX_PAGE_BYTES and not page.is_lint_only:
        message = f"this page is over the limit of {MAX_PAGE_BYTES:,} bytes: split it"
        raise SourceError(page.path, 1, "limit-exceeded", message)
    try:
        text, invalid_offset = data.decode(), data.find(b"\0")
    except UnicodeDecodeError as error:
        invalid_offset = error.start
    if invalid_offset >= 0:
        line = len((data[:invalid_offset] + b" ").splitlines())
        message = "this file is not UTF-8 text: save it as UTF-8"
        raise SourceError(page.path, line, "invalid-encoding", message)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not page.is_notebook:
        return PageSource(page.path, text, page.is_lint_only)
    from fitline.execution import convert_to_markdown

    stem = page.path.rpartition("/")[2].removesuffix(".py")
    return PageSource(page.path, convert_to_markdown(text, stem), column_offset=len("# "))


def validate_source(source: PageSource) -> None:
    """Refuse what would overflow a parser's stack, and front matter that MkDocs would ignore."""
    if source.is_lint_only:
        return
    if match := _TOO_DEEP.search(source.text):
        line = source.text.count("\n", 0, match.start()) + 1
        message = f"blocks are nested more than the limit of {MAX_NESTING} deep"
        raise SourceError(source.path, line, "limit-exceeded", message)
    if match := _FRONT_MATTER.match(source.text):
        _validate_yaml(source.path, match[1])
    elif re.match(r"\s*---[ \t]*\n\w+:", source.text):
        message = "front matter starts with --- on the first line, and ends with another ---"
        raise SourceError(source.path, 1, "invalid-front-matter", message)


def _validate_yaml(path: str, text: str) -> None:
    import yaml

    depth = 0
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                message = f"the front matter is nested more than the limit of {MAX_NESTING} deep"
                raise SourceError(
                    path, getattr(event.start_mark, "line", 0) + 2, "limit-exceeded", message
                )
        meta = yaml.load(text, yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"the front matter is not valid YAML: {getattr(error, 'problem', error)}"
        raise SourceError(
            path, mark.line + 2 if mark else 1, "invalid-front-matter", message
        ) from None
    if not isinstance(meta, dict | None):
        message = "front matter is made of lines such as minutes: 10, with ordinary spaces"
        raise SourceError(path, 1, "invalid-front-matter", message)


def split_front_matter(source: PageSource) -> tuple[str, dict[str, Any]]:
    if not re.match(r"---|[ \t]*[\w-]+:", source.text):
        return source.text, {}
    from mkdocs.utils.meta import get_data

    return get_data(source.text)
