"""Every single-token mutant of a numeral or formula."""

import re
from typing import NamedTuple

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
WORDS = re.compile(r"\\(?:text|mathrm|operatorname\*?|tag|begin|end)" + GROUP + r"|\\\\\[\w+\]")
SWAPPED_SIGNS = {"+": "-", "-": "+", "−": "+", r"\times": "+", r"\pm": "+"}
SWAPPED_SIGNS |= {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
SWAPPED_SUBSCRIPTS = {"0": "1", "1": "0", "i": "1", "x": "y", "y": "x", "{xx}": "{xy}"}
SWAPPED_SUBSCRIPTS |= {"{xy}": "{yy}", "{yy}": "{xy}", "n": "1", "j": "1"}


class Mutant(NamedTuple):
    start: int
    end: int
    replacement: str

    def apply_to(self, text):
        return text[: self.start] + self.replacement + text[self.end :]


def iter_digit_mutants(text):
    for digit in re.finditer(r"[0-9]", text):
        yield Mutant(*digit.span(), str((int(digit[0]) + 1) % 10))


def iter_numeral_mutants(text):
    yield from iter_digit_mutants(text)
    if text[0] in "-−":
        yield Mutant(0, 1, "")


def iter_formula_mutants(tex):
    # Words are masked, so that the hyphen of p-value is not taken for a sign.
    tex = WORDS.sub(lambda words: "W" * len(words[0]), tex)
    yield from iter_digit_mutants(tex)
    for sign in re.finditer(r"[-+−<>]|\\(?:times|pm|le|ge)(?![a-z])", tex):
        yield Mutant(*sign.span(), SWAPPED_SIGNS[sign[0]] + " ")
    limits = list(re.finditer(rf"(\\sum|\\prod)_({GROUP}|\w)(?:\^({GROUP}|\w))?", tex))
    for series in limits:
        if series[3]:
            yield Mutant(*series.span(3), f"{{{series[3].strip('{}')} - 1}}")
        if start := re.fullmatch(r"(\{\w *= *)1\}", series[2]):
            yield Mutant(*series.span(2), start[1] + "0}")
    for series in re.finditer(rf"(\\sum|\\prod)(?![a-z])(_({GROUP}|\w))?(\^({GROUP}|\w))?", tex):
        yield Mutant(*series.span(), " ")
    for script in re.finditer(rf"([_^])({GROUP}|\w)", tex):
        if any(series.start() < script.start() < series.end() for series in limits):
            continue
        yield Mutant(*script.span(), " ")
        if script[1] == "_" and script[2] in SWAPPED_SUBSCRIPTS:
            yield Mutant(*script.span(2), SWAPPED_SUBSCRIPTS[script[2]])
    for accent in re.finditer(r"\\(hat|bar|widehat|overline|tilde)(?![a-z])", tex):
        yield Mutant(*accent.span(), " ")
        yield Mutant(*accent.span(), r"\bar " if "hat" in accent[0] else r"\hat ")
    for fraction in re.finditer(rf"\\[dt]?frac(?=\s*(({GROUP}|\w)\s*({GROUP}|\w)))", tex):
        yield Mutant(*fraction.span(1), f"{{{fraction[3]}}}{{{fraction[2]}}}")
    for slash in re.finditer("/", tex):
        yield Mutant(*slash.span(), r" \times ")
