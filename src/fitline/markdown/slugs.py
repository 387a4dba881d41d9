"""Heading ids that keep a symbol's name. Use `slugify` as the toc extension's option."""

import re
import unicodedata

_OPERATOR_NAMES = {"exp", "log", "ln", "min", "max", "arg"}
_GREEK = {
    chr(code): unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in range(ord("α"), ord("ω") + 1)
}


def slugify(text: str, separator: str = "-") -> str:
    r"""Both "The R² of β₁" and "The $R^2$ of $\hat\beta_1$" are the-r2-of-beta1."""
    kept_commands = _OPERATOR_NAMES | set(_GREEK.values())

    def replace_command(match: re.Match[str]) -> str:
        return match[1] if match[1] in kept_commands else ""

    text = re.sub(r"\ufdd2[^\ufdd3]*", lambda formula: re.sub("[_-]", "", formula[0]), text)
    text = re.sub(r"\\(?:var)?([a-z]+) ?", replace_command, text.lower())
    spelled = unicodedata.normalize("NFKD", text).lower().translate(str.maketrans(_GREEK))
    words = re.sub(r"[^\w\s-]", "", spelled.encode("ascii", "ignore").decode())
    return re.sub(r"[-\s]+", separator, words.strip()) or "section"
