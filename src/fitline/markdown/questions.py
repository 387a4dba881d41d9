"""Marked questions: a stem, a list of options, and a worked answer."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from fitline.diagnostics import SourceLocation
from fitline.markdown.inline import (
    InlineNodes,
    InlineText,
    Span,
    list_nodes,
    scan_inline,
    split_blocks,
)
from fitline.markdown.prose import Binding, read_prose
from fitline.markdown.state import ClaimContext, ExtractionState
from fitline.markdown.tokens import PLACEHOLDER, has_relation
from fitline.markup import Element, create_element, serialize_children
from fitline.suggestions import format_unknown_name_error

type BlockReader = Callable[[ExtractionState, Iterable[Element | InlineNodes], ClaimContext], None]

KINDS = ("choice", "numeric", "written")
_BOX = re.compile(r"\s*\[([xX\s])\](?:\s+|$)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?%?")


@dataclass
class _Option:
    is_ticked: bool
    content: Element
    reply: Element = field(default_factory=lambda: create_element('<div class="reply"></div>'))


def find_option_box(item: Element) -> str | None:
    """The character between a list item's brackets, whether or not pymdownx.tasklist is on."""
    line = _get_first_line(item)
    if boxes := line.xpath("input | label[@class='task-list-control']/input"):
        return "x" if boxes[0].get("checked") is not None else " "
    match = _BOX.match(line.text or "")
    return match[1] if match else None


def _get_first_line(item: Element) -> Element:
    is_loose = len(item) and item[0].tag == "p" and not (item.text or "").strip()
    return item[0] if is_loose else item


def read_question(
    state: ExtractionState,
    element: Element,
    title: Element | None,
    annotations: dict[str, str],
    location: SourceLocation,
    context: ClaimContext,
    read_blocks: BlockReader,
) -> None:
    """Rebuild the admonition as a question, which the practice script brings to life."""
    reader = _QuestionReader(state, annotations, location, read_blocks)
    reader.split_body([child for child in element if child is not title])
    marks = reader.validate_structure()
    state.counts["structural"] += 1
    if "#" in annotations:
        state.questions[annotations["#"]] = location
    options = reader.read_parts(replace(context, question=annotations.get("is")))

    tail = element.tail
    element.clear()
    element.tag, element.tail = "section", tail
    attributes = {
        "class": f"question {annotations.get('.', '')}".strip(),
        "id": annotations.get("#"),
        "data-kind": reader.kind,
        "data-marks": str(marks),
        "data-accept": annotations.get("accept"),
    }
    element.attrib.update({name: value for name, value in attributes.items() if value})
    title = create_element("<p>Question</p>") if title is None else title
    title.tag, title.tail = "p", None
    title.set("class", "question-title")
    element.extend([title, reader.stem])
    (element if reader.kind == "choice" else reader.answer).append(options)
    element.append(reader.answer)
    if target := annotations.get("review"):
        state.links.append((target, location))
        element.append(create_element('<p class="review"><a>Review this topic</a></p>'))
        element[-1][0].set("data-target", target)


class _QuestionReader:
    def __init__(
        self,
        state: ExtractionState,
        annotations: dict[str, str],
        location: SourceLocation,
        read_blocks: BlockReader,
    ) -> None:
        self.state, self.annotations, self.location = state, annotations, location
        self.read_blocks, self.kind = read_blocks, annotations.get("kind", "choice")
        self.stem = create_element('<div class="stem"></div>')
        self.answer = create_element('<details class="answer"><summary>Answer</summary></details>')
        self.options: list[_Option] = []

    def _report_error(self, message: str, location: SourceLocation | None = None) -> None:
        self.state.report_error(location or self.location, "invalid-question", message)

    def split_body(self, children: list[Element]) -> None:
        has_answer = False
        for child in children:
            if not isinstance(child.tag, str):
                continue
            if "answer" in child.get("class", "").split() and not has_answer:
                has_answer = True
                if child.get("class").replace("admonition ", "") != "answer" or (
                    child.xpath("string(*[1])") != "Answer"
                ):
                    self._report_error("an answer takes no title or annotation: write ??? answer")
                self.answer.extend(child[1:])
            elif (
                child.tag in ("ul", "ol")
                and any(map(find_option_box, child.findall("li")))
                and not has_answer
            ):
                self.options += map(self._split_option, child.findall("li"))
            elif child.tag == "blockquote" and self.options and not has_answer:
                self.options[-1].reply.extend(child)
            else:
                if self.options or has_answer:
                    order = "a question is its stem, its options, then ??? answer"
                    self._report_error(f"{order}: indent or move “{_quote_start(child)}”")
                (self.answer if has_answer else self.stem).append(child)

    def _split_option(self, item: Element) -> _Option:
        box, line = find_option_box(item), _get_first_line(item)
        if box is None:
            self._report_error(
                f"the option “{_quote_start(item)}” needs a box: start it with [ ] or [x]"
            )
        for control in line.xpath("input | label[@class='task-list-control']"):
            control.drop_tree()
        line.text = _BOX.sub("", line.text or "", 1) if _BOX.match(line.text or "") else line.text
        option = _Option(box in ("x", "X"), item)
        for quote in item.findall("blockquote"):
            option.reply.extend(quote)
            quote.drop_tree()
        if line is not item and len(item) == 1:
            line.drop_tag()
        item.tag, item.text, item.tail = "div", (item.text or "").lstrip(), None
        if len(item):
            item[-1].tail = (item[-1].tail or "").rstrip()
        else:
            item.text = item.text.rstrip()
        item.attrib.clear()
        item.set("class", "option")
        return option

    def validate_structure(self) -> int:
        """Report what is missing, and return the marks that the question is worth."""
        marks, key_count = self.annotations.get("marks"), sum(o.is_ticked for o in self.options)
        if self.kind not in KINDS:
            self._report_error(format_unknown_name_error("kind of question", self.kind, KINDS))
        if "#" not in self.annotations:
            self._report_error(
                "this question needs an id, which keys the reader's progress: add {#…}"
            )
        if not len(self.stem):
            self._report_error("this question asks nothing: put its stem first")
        if len(self.answer) == 1:
            self._report_error("this question has no worked answer: end it with ??? answer")
        if self.kind == "written":
            if not self.options or key_count < len(self.options):
                self._report_error("a written question lists its mark scheme, each point as - [x]")
            if marks not in (None, str(key_count)):
                self._report_error(f"the mark scheme is worth {key_count}, not {marks}")
            return key_count
        if key_count != 1:
            self._report_error(
                f"this question has {key_count} keys: tick exactly one option, as - [x]"
            )
        if self.kind == "choice" and len(self.options) == 1:
            self._report_error(
                "a choice needs a wrong option: add one as - [ ], or use kind=numeric"
            )
        if not re.fullmatch(r"[1-9][0-9]?", marks or "1"):
            self._report_error(f"marks must be a whole number from 1 to 99, not {marks}")
            return 1
        return int(marks or "1")

    def read_parts(self, context: ClaimContext) -> Element:
        """Read the stem, the options and the answer. Return the list of options."""
        state, claim_count = self.state, len(self.state.claims)
        self.read_blocks(state, split_blocks(self.stem), context)
        # What the stem defines holds in the options and the answer too.
        context = context.add_premises(state.list_claims_since(claim_count, "define"))
        options, seen = create_element('<ul class="options"></ul>'), {""}
        for option in self.options:
            location = state.fragment.cursor.locate_prose("[x]" if option.is_ticked else "[ ]")
            source = PLACEHOLDER.sub(
                lambda match: state.fragment.tokens[int(match[1])].source,
                serialize_children(option.content),
            ).strip()
            if source in seen:
                self._report_error("this option is empty, or repeats an earlier one", location)
            seen.add(source)
            if not (option.is_ticked or len(option.reply) or self.kind == "written"):
                self._report_error(
                    "this wrong option needs its reply, on a line that starts >", location
                )
            options.append(self._read_option(option, location, context))
        self.read_blocks(state, list(split_blocks(self.answer))[1:], context)
        return options

    def _read_option(
        self, option: _Option, location: SourceLocation, context: ClaimContext
    ) -> Element:
        state = self.state
        item = create_element("<li data-correct></li>" if option.is_ticked else "<li></li>")
        blocks = list(split_blocks(option.content))
        value = ""
        if len(blocks) == 1 and not isinstance(blocks[0], Element):
            value = self._read_line(item, option, location, context)
        else:
            self.read_blocks(state, blocks, context)
        if self.kind == "numeric":
            value = re.sub(r"\{,\}|\\,|[,\\]", "", value).replace("−", "-")
            if _NUMBER.fullmatch(value):
                item.set("data-value", value)
            else:
                self._report_error("each option of a numeric question is one numeral", location)
        item.append(option.content)
        if len(option.reply):
            self.read_blocks(state, split_blocks(option.reply), context)
            item.append(option.reply)
        return item

    def _read_line(
        self, item: Element, option: _Option, location: SourceLocation, context: ClaimContext
    ) -> str:
        """Read an option that is one line. Return its sole quantity as shown, if it has one."""
        state, claim_count = self.state, len(self.state.claims)
        text = scan_inline(state, list_nodes(option.content))
        quantity = text.find_sole_quantity(max_unit_words=3)
        answer, binding = quantity or _find_stated_answer(text), None
        if answer and self.kind != "written":
            binding = Binding(answer, option="key" if option.is_ticked else "distractor")
        result = read_prose(state, text, context, binding)
        if self.kind == "numeric" and len(state.claims) > claim_count:
            annotations = state.claims[-1].annotations
            if option.is_ticked and annotations.keys() & {"wrong", "label", "unchecked"}:
                self._report_error("the key must be a checked value: tie it with is=", location)
            if option.is_ticked or "is" in annotations:
                item.set("data-claim", str(len(state.claims) - 1))
        return (result.values or [quantity.text])[0] if quantity else ""


def _find_stated_answer(text: InlineText) -> Span | None:
    """In an option with other words too, the one number or relation that it states."""
    numbers = [span for span in text.spans if span.kind in ("numeral", "value")]
    statements = [
        span
        for span in text.spans
        if span.kind == "formula" and ("is" in span.annotations or has_relation(span.text))
    ]
    candidates = numbers or statements
    return candidates[0] if len(candidates) == 1 else None


def _quote_start(element: Element) -> str:
    return " ".join(PLACEHOLDER.sub("…", element.text_content()).split()[:5])
