"""The Python-Markdown extension that runs the lexer inside a site's own conversion."""

import re
import sys
from collections.abc import Callable, Mapping
from html import escape
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from fitline.markdown.annotations import split_items
from fitline.markdown.document import ConvertedPage
from fitline.markdown.lexer import LexedPage, replace_pasted_spaces, tokenize_page
from fitline.markdown.source_map import PageSource, SourceMap
from fitline.markdown.tokens import PLACEHOLDER, Token, format_text_formula, get_class_annotation


class ConversionExtension(Extension):
    """`get_source` names the page being converted. `finish` turns the result into the output."""

    def __init__(
        self,
        get_source: Callable[[Markdown], PageSource | None],
        finish: Callable[[ConvertedPage, Markdown], str],
    ) -> None:
        super().__init__()
        self.get_source, self.finish = get_source, finish

    def extendMarkdown(self, md: Markdown) -> None:
        lexer = _LexerStage(md, self.get_source)
        # After pymdownx.snippets (32) has included files, and before fences are stashed (31).
        md.preprocessors.register(lexer, "fitline_lexer", 31.5)
        # Before indented code is highlighted (30).
        md.treeprocessors.register(_BlockStage(md, lexer), "fitline_blocks", 35)
        # After the table of contents and the title, and before MkDocs rewrites links (0).
        md.treeprocessors.register(_LinkStage(md, lexer), "fitline_links", 0.5)
        md.postprocessors.register(_OutputStage(md, lexer, self.finish), "fitline_output", -100)


class _LexerStage(Preprocessor):
    source: PageSource | None = None
    source_map: SourceMap
    lexed: LexedPage
    code_tokens: set[int]
    is_tree_complete = False

    def __init__(self, md: Markdown, get_source: Callable[[Markdown], PageSource | None]) -> None:
        super().__init__(md)
        self.get_source = get_source

    def run(self, lines: list[str]) -> list[str]:
        self.source, self.is_tree_complete = self.get_source(self.md), False
        if self.source is None:
            return lines
        dialect, self.code_tokens = "checked", set()
        if self.source.is_lint_only:
            # Without arithmatex, \[ is an escaped bracket.
            dialect = "arithmatex" if "$" in self.md.ESCAPED_CHARS else "unannotated"
        self.source_map = SourceMap(self.source, "\n".join(line.rstrip("\r") for line in lines))
        self.source_map.text = re.sub("[\ufdd0-\ufdd3]", "\ufffd", self.source_map.text)
        if dialect == "checked":
            self.source_map.text = replace_pasted_spaces(self.source_map.text)
        self.lexed = tokenize_page(self.source_map, dialect)
        return self.lexed.markdown.split("\n")

    def substitute_tokens(self, html: str, format_token: Callable[[Token], str]) -> str:
        if self.source is None:
            return html
        return PLACEHOLDER.sub(
            lambda match: escape(format_token(self.lexed.tokens[int(match[1])]), False), html
        )


class _TreeStage(Treeprocessor):
    def __init__(self, md: Markdown, lexer: _LexerStage) -> None:
        super().__init__(md)
        self.lexer = lexer


class _BlockStage(_TreeStage):
    def run(self, root: Element) -> None:
        # An admonition's id is set now, so that no heading is given the same one.
        for element in root.iter():
            if (index := get_class_annotation(element.get("class", ""))) is not None:
                for item in split_items(self.lexer.lexed.tokens[index].text):
                    if item.startswith("#"):
                        element.set("id", item[1:])
        # Only the block parser can tell indented code from an admonition's body.
        for code in root.iter("code"):
            if code.text and self.lexer.source:
                self.lexer.code_tokens.update(map(int, PLACEHOLDER.findall(code.text)))
                restored = self.lexer.substitute_tokens(code.text, lambda token: token.source)
                code.text = type(code.text)(restored)  # an AtomicString must stay one


class _LinkStage(_TreeStage):
    """Record each target as typed, and tell the output stage that the next run is the page."""

    def run(self, root: Element) -> None:
        self.lexer.is_tree_complete = True
        if self.lexer.source is None or self.lexer.source.is_lint_only:
            return
        for element in root.iter():
            attribute = {"a": "href", "img": "src"}.get(element.tag)
            target = element.attrib.get(attribute or "")
            if self.lexer.source.is_excerpt and not (target or "").endswith(".py"):
                continue
            if attribute and target is not None:
                element.set("data-target", target)
                # Fitline resolves these itself: MkDocs knows neither snippets nor downloads.
                if target.endswith(".py") or (attribute == "href" and ":" not in target):
                    element.set(attribute, "data:,")


class _OutputStage(Postprocessor):
    def __init__(
        self, md: Markdown, lexer: _LexerStage, finish: Callable[[ConvertedPage, Markdown], str]
    ) -> None:
        super().__init__(md)
        self.lexer, self.finish = lexer, finish

    def run(self, text: str) -> str:
        lexer = self.lexer
        if lexer.source is None:
            return text
        if not lexer.is_tree_complete:  # a heading, on its way to the table of contents
            return lexer.substitute_tokens(text, _format_in_heading)
        toc: list[dict[str, Any]] = getattr(self.md, "toc_tokens", [])
        page = ConvertedPage(
            lexer.source, lexer.source_map, lexer.lexed, text, toc, frozenset(lexer.code_tokens)
        )
        return self.finish(page, self.md)


def _format_in_heading(token: Token) -> str:
    match token.kind:
        case "formula":
            return format_text_formula(token.text)
        case "value":
            return format_text_formula("")  # marks the heading as needing its final text
    return token.text if token.kind == "literal" else ""


class _QuickStartMarkdown(Markdown):
    def build_extension(self, ext_name: str, configs: Mapping[str, Any]) -> Extension:
        """For any name, Python-Markdown scans the entry points of every installed package."""
        if re.fullmatch(r"(markdown\.extensions|pymdownx)\.[\w.]+", ext_name):
            extension: Extension = import_module(ext_name).makeExtension(**configs)
            return extension
        return super().build_extension(ext_name, configs)


def _import_pymdownx_utilities() -> None:
    """Eagerly, they load urllib.request, ssl and email, for functions that few sites call."""
    mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        import_module("pymdownx.util")
    finally:
        sys.set_lazy_imports(mode)


class MarkdownConverter:
    """Converts text outside a MkDocs build, with the same extensions. `options` are Markdown's."""

    def __init__(self, options: dict[str, Any]) -> None:
        _import_pymdownx_utilities()
        extension = ConversionExtension(lambda md: self._source, self._store_page)
        self._markdown = _QuickStartMarkdown(
            extensions=[*options["extensions"], extension],
            extension_configs=options["extension_configs"],
        )

    def convert(self, source: PageSource, markdown: str | None = None) -> ConvertedPage:
        """`markdown` is the part of the source to convert, if not all of it."""
        self._source = source
        text = source.text if markdown is None else markdown
        # Python-Markdown runs no processor on a blank text.
        self._markdown.reset().convert(text if text.strip() else "<!---->")
        return self._page

    def _store_page(self, page: ConvertedPage, md: Markdown) -> str:
        self._page = page
        return ""
