"""Rules for questions. Each is printed where it is asked, and its answer at the back."""

import re

from fitline.markup import Element
from fitline.pdf.outline import is_question
from fitline.pdf.pagination import estimate_height
from fitline.pdf.renderer import Rule, TypstRenderer
from fitline.pdf.syntax import EMPTY_CONTENT, format_call, format_dictionary, quote_string
from fitline.pdf.tree import get_integer, get_text

# In lines of text. This admits a stem, one figure and the options.
MAX_UNBREAKABLE_QUESTION_HEIGHT = 30
PART_CLASSES = ["question-title", "stem", "options", "answer", "review"]
PRECISION = re.compile(r"decimal\s+place|significant\s+figure|the\s+nearest")
NUMERIC_KEY = re.compile(r"\d[\d,]*(?:\.(?P<decimals>\d+))?(?P<exponent>e[-+−]?\d| *\\times)?")


def get_marks(question: Element) -> int:
    return get_integer(question, "data-marks", 1)


def render_question(renderer: TypstRenderer, question: Element, *, is_framed: bool = True) -> str:
    if not is_question(question):
        return renderer.render_blocks(question)
    title, stem, options, answer, review = (question.find_class(n)[:1] for n in PART_CLASSES)
    kind = question.get("data-kind")
    items = [item for option_list in options for item in option_list]
    is_exam = renderer.context.layout == "exam"
    number = renderer.chapter.element_numbers[question]
    name = renderer.claim_label(question)
    needs_precision = kind == "numeric" and not any(PRECISION.search(get_text(s)) for s in stem)
    header = format_dictionary(
        name=name,
        number=quote_string(number.rpartition(".")[2] if is_exam else number),
        title=renderer.render_line(title[0]) if title else EMPTY_CONTENT,
        kind=quote_string(kind),
        marks=get_marks(question),
        precision=quote_string(_describe_precision(items) if needs_precision else None),
    )
    stem_source = _render_first(renderer, stem)
    choices = [_render_first(renderer, item.find_class("option")) for item in items]
    marked_options = [
        format_dictionary(
            # A label may occur only once, and a second rendering has none.
            body=_render_first(renderer, item.find_class("option")) if kind == "choice" else choice,
            is_correct="data-correct" in item.attrib,
            reply=_render_first(renderer, item.find_class("reply")),
        )
        for choice, item in zip(choices, items, strict=True)
    ]
    working = None
    if answer:
        working = renderer.render_blocks(answer[0], skip=[*answer[0].findall("summary"), *options])
    link = renderer.render_line(review[0]) if review else None
    is_narrow = renderer.context.is_article or renderer.context.layout == "sheet"
    renderer.answers.append(
        format_call("answer", header, working, marked_options, link, is_narrow=is_narrow)
    )
    return format_call(
        "exam-question" if is_exam else "question" if is_framed else "unframed-question",
        header,
        stem_source,
        choices if kind == "choice" else [],
        breakable=_is_breakable(question),
    )


def render_drill(renderer: TypstRenderer, drill: Element) -> str:
    """One frame holds a drill's data and all the questions about them."""
    if len(drill) == 1:
        return renderer.render_blocks(drill)
    questions = list(filter(is_question, drill))
    data = renderer.render_blocks(drill, skip=questions)
    parts = [render_question(renderer, question, is_framed=False) for question in questions]
    return format_call("drill", data, parts, breakable=_is_breakable(drill))


def _is_breakable(element: Element) -> bool:
    return estimate_height(element) > MAX_UNBREAKABLE_QUESTION_HEIGHT


def _describe_precision(items: list[Element]) -> str | None:
    """The precision of the key, which the site shows beside its answer box."""
    keys = (item[0] for item in items if "data-correct" in item.attrib and len(item))
    text = "".join(get_text(key) + "".join(key.xpath(".//@data-tex")) for key in keys)
    if not (match := NUMERIC_KEY.search(text)):
        return None
    places, unit = len(match["decimals"] or ""), " of a per cent" if "%" in text else ""
    if match["exponent"]:
        return f"{places + 1} significant figure{'s' * (places > 0)}"
    if places:
        return f"{places} decimal place{'s' * (places > 1)}{unit}"
    return "the nearest per cent" if unit else "the nearest whole number"


def _render_first(renderer: TypstRenderer, elements: list[Element]) -> str | None:
    source = renderer.render_blocks(elements[0]) if elements else EMPTY_CONTENT
    return None if source == EMPTY_CONTENT else source


RULES: dict[str, Rule] = {"section.question": render_question, "div.drill-instance": render_drill}
