"""Give a symbol a meaning: a definition from the text, a convention, or an arbitrary value."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fitline.formula.errors import FormulaError
from fitline.formula.tree import Node
from fitline.lint import conventions
from fitline.lint.conventions import COUNT_LETTERS, LINE_POINT, get_scalar_meanings
from fitline.lint.readings import COEFFICIENTS, DESIGN, Context, Reading
from fitline.lint.samples import create_free_variable, create_variable
from fitline.lint.symbols import (
    Definition,
    SymbolTable,
    get_plain_key,
    get_root_letter,
    is_definable,
    is_moment,
    split_indices,
)
from fitline.lint.unknowns import create_unknown, is_bias_term

FREE = "free"
_STRUCTURAL = "structural"  # the node means what its parts mean
_CONSTANTS = frozenset("πℯ∞")
_FREE_INDEX_VALUES = {"i": "2", "t": "2", "j": "1", "l": "3", "i′": "3", "j′": "2"}
_ONE = Node("number", "1")

type Meaning = Definition | str


class SymbolResolver:
    def __init__(
        self, table: SymbolTable, reading: Reading, interpret_node: Callable[[Node, Context], Node]
    ) -> None:
        self.table, self.reading, self.interpret_node = table, reading, interpret_node

    def resolve_whole_symbol(self, node: Node, context: Context) -> Node | None:
        """The meaning of R², x₀, SE(β̂₁) or x̄ as a unit, or None if its parts give its meaning."""
        if node.kind not in ("power", "call", "subscript", "accent"):
            return None
        if node.kind == "accent" and node.text != "bar":
            return None
        if node.kind == "subscript" and not split_indices(node, context.bindings)[1]:
            return None
        key = get_plain_key(node)
        definitions = self._get_definitions(key, context)
        standard = (
            () if context.is_matrix and node.kind == "subscript" else get_scalar_meanings(key)
        )
        if node.kind == "accent":
            standard = ()
        is_known = (
            is_moment(node)
            or node.kind == "accent"
            or self._is_coefficient(*split_indices(node), context)
        )
        options: list[Meaning] = [*standard, *definitions]
        options.insert(0 if is_known else len(options), _STRUCTURAL)
        meaning = self.reading.choose_option(key, options)
        if isinstance(meaning, Definition):
            return self._expand_definition(key, meaning, (), context)
        return None if meaning == _STRUCTURAL else create_variable(meaning)

    def resolve_index(self, node: Node, context: Context) -> Node:
        """An index or a limit of a sum, in which every letter is an integer."""
        if node.kind != "name":
            return node.map_children(lambda child: self.resolve_index(child, context))
        key = get_plain_key(node)
        if key in context.bindings or key in _CONSTANTS:
            return context.bindings.get(key, node)
        if key in _FREE_INDEX_VALUES:
            return Node("number", _FREE_INDEX_VALUES[key])
        if key in COUNT_LETTERS:
            return create_variable(
                self.reading.choose_option(key, self._order_by_origin("p", "coefficient_count"))
            )
        return create_variable("n")

    def resolve_symbol(self, node: Node, context: Context) -> Node:
        if node.key in _CONSTANTS:
            return node
        stem, index_nodes = split_indices(node, context.bindings)
        key = get_plain_key(stem)
        if key in ("i", "j") and not index_nodes:
            return self.resolve_index(node, context)
        if key == "0":
            return Node("number", "0")
        if (
            context.is_matrix
            and key in ("I", "J", "1")
            and index_nodes
            and index_nodes[0].key not in "ij"
        ):
            index_nodes = ()  # the subscript is the size
        indices = [self.resolve_index(index, context) for index in index_nodes]
        standard = self._list_standard_meanings(stem, index_nodes, context)
        definitions = [
            item
            for item in self._get_definitions(key, context)
            if not indices or item.is_function or len(item.parameters) in (0, len(indices))
        ]
        is_ambiguous = (
            context.is_matrix or not standard or get_root_letter(stem) in set("abwuUpkKdhrμSLR")
        )
        options: list[Meaning] = [*standard, *definitions, *[FREE] * is_ambiguous]
        if len(get_root_letter(stem)) > 1 or get_root_letter(stem) not in "xXyYβεn":
            options = [*definitions, *standard, *[FREE] * is_ambiguous]
        is_objective = get_root_letter(stem) in conventions.OBJECTIVE_LETTERS
        if is_objective and not (indices or context.in_moment or (standard and stem.children)):
            options += conventions.OBJECTIVES
        if key in ("y", "Y") and not (indices or context.depth or context.is_matrix):
            options.append(LINE_POINT)
        meaning = self.reading.choose_option(f"{key}{'_' * len(indices)}", options)
        if isinstance(meaning, Definition):
            return self._expand_definition(key, meaning, indices, context)
        if meaning == FREE:
            return create_unknown(self.reading, stem, indices, context)
        if meaning == "coefficient":
            return self._create_coefficient(stem, index_nodes, indices, context)
        return self._create_standard(meaning, stem, indices, context)

    def resolve_call(self, node: Node, context: Context) -> Node:
        head, *arguments = node.children
        key = get_plain_key(head)
        definitions = self._get_definitions(key, context)
        functions = [
            item
            for item in definitions
            if item.is_function and len(item.parameters) == len(arguments)
        ]
        options: list[Meaning] = [*functions]
        is_known = definitions or get_scalar_meanings(key) or key in conventions.COLUMNS
        has_parameters = all(get_root_letter(item) in set("αβθσabcmw") for item in arguments)
        is_objective = get_root_letter(head) in conventions.OBJECTIVE_LETTERS and has_parameters
        if (is_known or is_objective) and all(map(is_definable, arguments)):
            options.append("head")
        if not context.in_moment:  # there, f̂(x) is usually at a new point, independent of ε
            options += _list_model_functions(node)
        if len(arguments) == 1 and not functions and (context.is_matrix or is_known):
            options.append("product")
        meaning = self.reading.choose_option(f"{key}()", [*options, FREE])
        if isinstance(meaning, Definition):
            bindings = {
                parameter: self.interpret_node(argument, context)
                for parameter, argument in zip(meaning.parameters, arguments, strict=True)
                if parameter != get_plain_key(argument)
            }
            inner = replace(context, bindings={**context.bindings, **bindings})
            return self._expand_definition(key, meaning, (), inner)
        if meaning == FREE:
            return self._create_unknown_function(node, context)
        if meaning in (conventions.DENSITY, conventions.LINE_FUNCTION):
            return self._create_model_function(meaning, node, context)
        return self.interpret_node(
            head if meaning == "head" else Node("product", "", node.children), context
        )

    def _get_definitions(self, key: str, context: Context) -> tuple[Definition, ...]:
        return () if key in context.expanding else self.table.definitions.get(key, ())

    def _expand_definition(
        self, key: str, definition: Definition, indices: Sequence[Node], context: Context
    ) -> Node:
        inner = replace(context, expanding=context.expanding | {key}, has_implicit_index=False)
        if definition.is_matrix and not context.is_matrix:
            inner = replace(inner, is_matrix=True)
        if definition.is_function:
            return self.interpret_node(definition.body, inner)
        if any(get_plain_key(node) == "x" for node in definition.body.walk()) and indices:
            inner = replace(inner, is_single_row=True)
        elif indices and not definition.parameters and inner.is_matrix:
            return Node(
                "element",
                "",
                (self.interpret_node(definition.body, inner), Node("tuple", "", tuple(indices))),
            )
        row = indices[0] if indices else context.row
        bindings = dict(zip(definition.parameters, indices or [row], strict=False))
        inner = replace(inner, bindings={**context.bindings, **bindings}, row=row, data_row=row)
        return self.interpret_node(definition.body, inner)

    def _list_standard_meanings(
        self, stem: Node, indices: Sequence[Node], context: Context
    ) -> list[str]:
        key = get_plain_key(stem)
        is_count = key in self.table.row_counts and not indices
        if is_count and self.reading.choose_option(f"{key} is a count", [True, False]):
            return ["n"]
        if self._is_coefficient(stem, indices, context):
            return ["coefficient"]
        if len(indices) == 2:
            if key in ("x", "X"):
                meanings = self._order_by_origin("input", "design element")
                return [*meanings, "transposed input"]
            return list(conventions.MATRIX_ELEMENTS.get(key, ()))
        if indices:
            if key not in ("x", "X"):
                return list(conventions.INDEXED_COLUMNS.get(key, ()))
            meanings = ["design row", "x", "transposed design row"] if context.is_matrix else ["x"]
            if indices[0].key != "i":
                meanings += ["predictor", "design column"] if context.is_matrix else ["predictor"]
            return meanings
        if key in COUNT_LETTERS:
            return ["p", "coefficient_count"] if self.reading.choices[DESIGN] == "multiple" else []
        if context.is_matrix and key in ("x", "X") and self._is_single_row(context):
            return ["design row"]
        table = conventions.MATRICES if context.is_matrix else conventions.COLUMNS
        return [*table.get(key, ()), *get_scalar_meanings(key)]

    def _is_coefficient(self, stem: Node, indices: Sequence[Node], context: Context) -> bool:
        letter = get_root_letter(stem)
        if stem.kind == "subscript":  # a label, as in β̂_OLS
            return stem.children[0].text == "hat" and self._is_coefficient(
                stem.children[0], indices, context
            )
        if stem.kind == "accent" and (
            stem.text not in ("hat", "star") or stem.children[0].kind != "name"
        ):
            return False
        if indices:
            is_row = indices[0].key in ("i", "n", "t")
            return len(indices) == 1 and letter in ("βθ" if is_row else "βθbwa")
        if context.is_matrix:
            return letter in set("βθbw") and not is_bias_term(stem)
        if letter not in set("αβabcmwk"):
            return False
        return letter in "αβ" or letter in self._choose_line_letters()

    def _order_by_origin(self, if_from_zero: str, if_from_one: str) -> list[str]:
        """An author who numbers the coefficients from 1 counts the intercept as a predictor."""
        options = [if_from_zero, if_from_one]
        return options[::-1] if self.reading.choices.get("*first coefficient") else options

    def _is_single_row(self, context: Context) -> bool:
        """Whether a matrix formula is about one observation, as y = xᵀβ + ε is."""
        return context.is_single_row or self.reading.choose_option("*single row", [False, True])

    def _choose_line_letters(self) -> dict[str, int]:
        forms = conventions.LINE_LETTERS
        return forms[self.reading.choose_option("*line", list(forms))]

    def _create_coefficient(
        self, stem: Node, index_nodes: Sequence[Node], indices: Sequence[Node], context: Context
    ) -> Node:
        letter = get_root_letter(stem)
        is_estimate = stem.kind != "name" or letter in "abcmk"
        name = (
            "estimates"
            if self._choose_coefficients() != "distinct" or is_estimate
            else "parameters"
        )
        if context.is_matrix and not indices:
            return self._register_spelling(
                name, create_variable(name, is_vector=True), stem, context
            )
        if not indices:
            position = "αβ".find(letter) if letter in "αβ" else self._choose_line_letters()[letter]
            index = Node("number", str(position + 1))
        elif index_nodes[0].key != "0" and self.reading.choose_option("*first coefficient", [0, 1]):
            index = indices[0]
        elif indices[0].kind == "number":
            index = Node("number", str(int(indices[0].text) + 1))
        else:
            index = Node("sum", "", (indices[0], _ONE))
        element = _build_subscript(name, index)
        label = Node("tuple", "", (stem, *index_nodes)) if index_nodes else stem
        return self._register_spelling(element.key, element, stem if indices else label, context)

    def _choose_coefficients(self) -> str:
        """Whether β and β̂ are distinct, both one arbitrary vector, or both the fit."""
        return self.reading.choose_option(COEFFICIENTS, ["distinct", "arbitrary", "fitted"])

    def _register_spelling(self, name: str, variable: Node, symbol: Node, context: Context) -> Node:
        """Two symbols of one relation, such as β and β̂, must not be read as one variable."""
        key = get_plain_key(symbol)
        if not context.expanding and self.reading.spellings.setdefault(name, key) != key:
            raise FormulaError("two of its symbols would have one meaning", code="symbol-collision")
        return variable

    def _create_standard(
        self, name: str, stem: Node, indices: Sequence[Node], context: Context
    ) -> Node:
        if name in ("input", "predictor", "transposed input", "design element"):
            row, column = indices if len(indices) == 2 else (context.data_row, indices[0])
            row, column = (column, row) if name == "transposed input" else (row, column)
            column = column if name == "design element" else Node("sum", "", (column, _ONE))
            return _build_subscript("design_matrix", row, column)
        if name == "design column":
            return Node("call", "", (Node("name", "𝐜"), indices[0]))
        if name.endswith("design row"):
            design_row = Node("call", "", (Node("name", "𝐱"), (*indices, context.data_row)[0]))
            return Node("transpose", "", (design_row,)) if "transposed" in name else design_row
        name = "y_hat" if name == LINE_POINT else name
        if name in ("error", "y_hat", "e", "likelihood", "log_likelihood", *conventions.OBJECTIVES):
            is_distinct = self._choose_coefficients() == "distinct"
            name = name if name != "error" else "epsilon" if is_distinct else "e"
        if name in ("e", "epsilon", "y_hat"):
            self._register_spelling(name, stem, stem, context)
        if indices:
            return _build_subscript(name, *indices)
        if name in get_scalar_meanings(get_plain_key(stem)) or name in (
            "n",
            "p",
            "coefficient_count",
            *conventions.OBJECTIVES,
        ):
            return create_variable(name)
        is_column = get_plain_key(stem) in conventions.COLUMNS
        if context.is_matrix and not (is_column and self._is_single_row(context)):
            return create_variable(name, is_vector=True)
        return _build_subscript(name, context.data_row if name in ("x", "y") else context.row)

    def _create_model_function(self, meaning: str, call: Node, context: Context) -> Node:
        """The fitted value or the normal density, at the row that the argument refers to."""
        head, argument, *_ = call.children
        indices = [self.resolve_index(item, context) for item in split_indices(argument)[1]]
        is_distinct = self._choose_coefficients() == "distinct"
        row = (*indices, context.data_row)[0]
        if meaning == conventions.LINE_FUNCTION:
            name = "true_line" if is_distinct and head.kind != "accent" else "y_hat"
            return self._register_spelling(f"{name}()", _build_subscript(name, row), head, context)
        self._register_spelling(meaning, call, call, context)  # p(y | x) is not p(y | x, θ)
        if context.is_matrix and not indices and not self._is_single_row(context):
            return create_variable("likelihood")
        sigma = create_variable("sigma")
        error = _build_subscript("epsilon" if is_distinct else "e", row)
        density = Node("function", "normal density", (Node("quotient", "", (error, sigma)),))
        return Node("quotient", "", (density, sigma))

    def _create_unknown_function(self, call: Node, context: Context) -> Node:
        """An arbitrary smooth function of scalar arguments. Of others, an arbitrary value."""
        head, *arguments = call.children
        if context.is_matrix or any(item.kind in ("clause", "dots", "blank") for item in arguments):
            indices = [
                index
                for key, index in context.bindings.items()
                if any(item.key == key for item in call.walk())
            ]
            symbol = Node("name", f"value of {get_plain_key(call)}")
            return create_unknown(self.reading, symbol, indices[:2], context)
        terms = [
            Node(
                "product",
                "",
                (
                    create_free_variable(f"{head.key} {position}"),
                    self.interpret_node(item, context),
                ),
            )
            for position, item in enumerate(arguments)
        ]
        wave = Node("function", "sin", (Node("sum", "", (*terms, _ONE)),))
        scale = create_unknown(
            self.reading, Node(head.kind, head.text + "()", head.children), (), context
        )
        return Node("product", "", (scale, Node("function", "exp", (wave,))))


def _list_model_functions(call: Node) -> list[str]:
    head, argument, *_ = call.children
    stem, indices = split_indices(argument)
    if any(index.key not in conventions.INDEX_LETTERS | {"n"} for index in indices):
        return []
    letter, key = get_root_letter(head), get_plain_key(stem)
    is_conditional = len(call.children) > 2  # p(y) alone may be a marginal density
    if letter in conventions.DENSITY_LETTERS and key in ("y", "Y") and is_conditional:
        return [conventions.DENSITY]
    is_line = letter in conventions.LINE_FUNCTION_LETTERS and key in ("x", "X")
    return [conventions.LINE_FUNCTION] * is_line


def _build_subscript(name: str, *indices: Node) -> Node:
    subscript = indices[0] if len(indices) == 1 else Node("tuple", "", indices)
    return Node("subscript", "", (create_variable(name), subscript))
