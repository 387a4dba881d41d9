"""Tell the parser which letters form words, and which symbols are functions, in one text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from fitline.formula.bold import to_plain
from fitline.formula.lexicon import GREEK
from fitline.formula.tree import Node

_WORDS = frozenset(
    {
        "RSS", "TSS", "ESS", "MSS", "SSE", "SSR", "SST", "SSTO", "SSTot", "SSM", "SSReg", "SSRes",
        "SS", "MS", "MSE", "MSR", "MST", "MAE", "RMSE", "RSE", "SE", "SD", "SXX", "SXY", "SYY",
        "Sxx", "Sxy", "Syy", "SSxx", "SSxy", "SSyy", "SSX", "SSY", "SSXY", "Cor", "VIF", "AIC",
        "BIC", "Bias", "bias", "Pr", "df", "logit", "LL",
    }
)  # fmt: skip
_ACRONYM_DEFINITION = re.compile(r"(?m)^[\s&]*([A-Z]{3,8})[\s&]*=")
_SYMBOL = (
    r"(?:\\(?:hat|widehat|tilde|mathbf|boldsymbol|bm|vec)\s*)?\{*\\?[^\W\d_]+\}*(?:_\{?\w\}?)?\}*"
)
# A symbol applied to a symbol, before an = or in a derivative. No product is written like that.
_FUNCTION_USE = re.compile(
    rf"(?:^|\\partial|\\nabla|\\\\|\}})[\s&]*(?:\\[a-z]+\{{)?(\\?[A-Za-z]+)\}}?(?:_\{{?\w+\}}?)?\s*"
    rf"(?:\\left)?\(\s*{_SYMBOL}\s*(?:\\right)?\)[\s&]*(?:=|:=|\}}\s*\{{\s*(?:\\partial|d))",
    re.MULTILINE,
)
_FUNCTIONS = frozenset(
    {
        *"fghℓLJP",
        "SE",
        "Pr",
        "Bias",
        "bias",
        "logit",
        "mean",
        "Var",
        "Cov",
        "RSS",
        "SSR",
        "SSE",
        "MSE",
    }
)


@dataclass(frozen=True)
class TextVocabulary:
    """It defines no symbol, so the parser leaves their meaning to the linter."""

    words: frozenset[str] = _WORDS
    function_names: frozenset[str] = _FUNCTIONS

    def has_word(self, word: str) -> bool:
        return word in self.words

    def has_letters(self, letters: str) -> bool:
        return letters in self.words

    def has_function(self, head: Node, argument_count: int) -> bool:
        while head.children:
            head = head.children[0]
        if to_plain(head.text) in ("N", "Normal", "MVN"):  # the parser reads these as distributions
            return False
        return argument_count > 1 or head.text in self.function_names

    def has_vector_function(self, head: Node, argument_count: int) -> bool:
        return False

    def get_definition(self, node: Node) -> None:
        return None

    def get_family(self, node: Node) -> None:
        return None


def infer_vocabulary(formula_texts: Iterable[str]) -> TextVocabulary:
    text = "\n".join(formula_texts)
    acronyms = {
        word for word in _ACRONYM_DEFINITION.findall(text) if len(set(word) - set("XYHT")) > 1
    }
    functions = {GREEK.get(name, name) for name in _FUNCTION_USE.findall(text)}
    return TextVocabulary(_WORDS | acronyms, _FUNCTIONS | (functions - set("XnVβ")))
