"""Tables of TeX commands and token kinds, for the tokenizer and the parser."""


def _parse_commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


def _invert_spellings(signs: dict[str, str]) -> dict[str, str]:
    return {spelling: sign for sign, spellings in signs.items() for spelling in spellings.split()}


GREEK = _invert_spellings(
    {
        "α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ζ": r"\zeta",
        "ε": r"\epsilon \varepsilon ϵ", "η": r"\eta", "θ": r"\theta \vartheta", "κ": r"\kappa",
        "λ": r"\lambda", "μ": r"\mu µ", "ν": r"\nu", "ξ": r"\xi", "π": r"\pi", "ρ": r"\rho \varrho",
        "ι": r"\iota", "υ": r"\upsilon", "Ξ": r"\Xi", "Π": r"\Pi", "Ψ": r"\Psi",
        "σ": r"\sigma", "τ": r"\tau", "φ": r"\phi \varphi", "χ": r"\chi", "ψ": r"\psi",
        "ω": r"\omega", "Γ": r"\Gamma", "Δ": r"\Delta", "Θ": r"\Theta", "Λ": r"\Lambda",
        "Φ": r"\Phi", "Ω": r"\Omega", "ℓ": r"\ell", "⊤": r"\top \intercal", "∞": r"\infty",
    }
)  # fmt: skip

RELATIONS = _invert_spellings(
    {
        "=": r"= \equiv \coloneqq := \triangleq",
        "≈": r"≈ \approx \simeq \doteq", "≠": r"≠ \ne \neq",
        "<": r"< \lt", ">": r"> \gt", "≤": r"≤ \le \leq \leqslant", "≥": r"≥ \ge \geq \geqslant",
        "∈": r"∈ \in", "∼": r"∼ \sim", "∝": r"∝ \propto",
        "→": r"→ \to \rightarrow \longrightarrow \mapsto",
        "↓": r"\downarrow \searrow", "↑": r"\uparrow \nearrow",
        ":": r": \colon", "⊥": r"\perp",
    }
)  # fmt: skip

SIGNS = _invert_spellings(
    {
        "+": "+", "-": "- − –", "±": r"± \pm", "*": r"* × · ⋅ \times \cdot \ast \star",
        "/": r"/ ÷ \div", "(": r"( \lparen \lgroup", ")": r") \rparen \rgroup",
        "[": r"[ \lbrack",
        "]": r"] \rbrack", "⦃": r"\{ \lbrace", "⦄": r"\} \rbrace", "|": r"| \vert",
        "⟨": r"\lvert", "⟩": r"\rvert", ",": ", ;", "given": r"\mid", "'": r"' ′ \prime",
        "…": r"… ⋯ ... \dots \ldots \cdots \dotsb \dotsc \dotsm \vdots \ddots", "∂": r"∂ \partial",
        "Σ": r"∑ Σ \sum \Sigma", "Π": r"∏ \prod", "&": "&", "&&": "&&", "row": r"\\ \cr \newline",
        "gap": r"\quad \qquad", ".": ". ?", "over": r"\over",
        "‖": r"‖ \| \Vert", "⟪": r"\lVert", "⟫": r"\rVert", "langle": r"\langle",
        "rangle": r"\rangle", "∇": r"∇ \nabla \bigtriangledown",
        "∫": r"∫ \int", "!": "!", "choose": r"\choose",
        "so": r"⇒ \Rightarrow \Longrightarrow \implies \iff \Leftrightarrow \Longleftrightarrow"
              r" \therefore \because \forall \Leftarrow \Longleftarrow \impliedby \leadsto"
              r" \leftrightarrow \longleftrightarrow \Downarrow",
    }
)  # fmt: skip

# Each command that takes arguments, with the token that it becomes and how many it takes.
WITH_ARGUMENTS = {
    **dict.fromkeys(_parse_commands("frac dfrac tfrac cfrac"), ("frac", 2)),
    **dict.fromkeys(_parse_commands("hat widehat"), ("hat", 1)),
    **dict.fromkeys(_parse_commands("bar overline"), ("bar", 1)),
    **dict.fromkeys(_parse_commands("tilde widetilde"), ("tilde", 1)),
    **dict.fromkeys(_parse_commands("underbrace overbrace"), ("brace", 1)),
    **dict.fromkeys(_parse_commands("binom dbinom tbinom"), ("binom", 2)),
    "\\sqrt": ("sqrt", 1),
    "^": ("^", 1),
    "_": ("_", 1),
}

# The token's text tells these spellings from others of the same sign.
SIGN_VARIANTS = _invert_spellings({"·": r"\cdot · ⋅", "×": r"\times ×", ";": ";", "Σ": r"\Sigma Σ"})
BRACKETS = {"(": (")", "]"), "[": ("]", ")"), "⦃": ("⦄",)}  # each opener's possible closers
# The kinds of token that can start an operand. A bar can also end one, so it is not listed.
OPERAND_KINDS = {
    "number", "letter", "word", "frac", "binom", "sqrt", "brace", "hat", "bar", "tilde", "begin",
    "langle", "Σ", "Π", "∂", "∇", "∫", "⟨", "⟪", "…", *BRACKETS,
}  # fmt: skip
OPENERS = frozenset({"(", "[", "⦃", "{", "langle", "begin"})
CLOSERS = frozenset({")", "]", "⦄", "}", "rangle", "end environment"})
# Prose may name one of these alone.
LONE_SIGNS = {"relation", "∂", "±", "…", "*", "∫", "∇", "!"}

ALIASES = {"ln": "log", "sgn": "sign", "trace": "tr", "Tr": "tr", "Rank": "rank"}
# These letters name a function if a bracket follows.
LETTER_FUNCTIONS = {"Γ": "gamma", "Φ": "normal cdf", "φ": "normal density", "V": "Var"}
FUNCTIONS = {
    "exp", "log", "sign", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh",
    "tanh", "erf", "tr", "det", "rank", "diag", *ALIASES,
}  # fmt: skip
EXTREMES = {"min", "max", "argmin", "argmax"}
MOMENTS = {"E", "Var", "Cov", "SD"}
BUILT_IN_NAMES = FUNCTIONS | EXTREMES | MOMENTS | {"arg", "lim"}
SYNONYMS = _invert_spellings(
    {"Var": "var", "Cov": "cov", "SD": "sd", "SE": "se s.e.", "Cor": "cor corr Corr"}
)

UPRIGHT = _parse_commands("mathrm operatorname mathit mathsf mathtt")
TEXT = _parse_commands("text textrm textit textbf textsf texttt textnormal mbox")
FONT_SWITCHES = _parse_commands("rm it bf sf")
# These change how their argument looks, and not what it means.
TRANSPARENT = _parse_commands(
    "boxed mathop mathbb mathcal mathscr mathrel mathbin mathord smash cancel bcancel xcancel"
    " underline bbox mathds Bbb"
)
BOLD = _parse_commands("mathbf boldsymbol bm pmb mathbfit symbf vec overrightarrow bold")
# The reader sees no maths in the argument of these.
INVISIBLE = _parse_commands(
    "phantom vphantom hphantom color textcolor label eqref ref hspace vspace mspace"
)
SIZES = {
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
} | _parse_commands("left right middle")
IGNORED = _parse_commands(
    ", ; : ! > enspace thinspace displaystyle textstyle scriptstyle limits nolimits nonumber notag"
    " hline allowbreak checkmark pounds $ space medspace thickspace negthinspace hfill mathstrut"
    " strut tiny scriptsize footnotesize small normalsize large Large LARGE"
    " huge Huge square blacksquare qed Box"
) | {"~", "\\ ", "\\\n", "£", "€"}
ENVIRONMENTS = {"aligned", "align", "gathered", "gather", "split", "equation", "multline"}
ENVIRONMENTS |= {"alignat", "alignedat", "flalign", "eqnarray", "array"}
MATRIX_ENVIRONMENTS = {"matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix"}
CONNECTIVES = {
    "and", "or", "so", "then", "hence", "thus", "gives", "since", "because", "but",
    "i.e.", "where", "with", "at", "if", "when", "for",
}  # fmt: skip
