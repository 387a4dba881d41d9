"""Test an equation that has a min or an arg min, without searching for the optimum."""

from dataclasses import replace

from fitline.formula.bold import is_bold
from fitline.formula.errors import FormulaError
from fitline.formula.tree import Node, get_items
from fitline.lint.interpreter import Interpreter, bind_variable, build_node
from fitline.lint.readings import Context

_PERTURBATION = Node("number", "1.1")  # times the optimum, to tell a minimum from a maximum


def extend_objective(side: Node) -> Node:
    """Read min f + λg as the minimum of both terms."""
    if side.kind != "sum" or side.children[0].kind != "extreme":
        return side
    extremum, *terms = side.children
    domain, body = extremum.children
    return replace(extremum, children=(domain, side.with_children(body, *terms)), span=side.span)


def interpret_extrema(
    interpreter: Interpreter, left: Node, right: Node, context: Context
) -> tuple[Node, Node]:
    """Two expressions that are equal if `left` = `right`, where at least one is an extremum."""
    extrema = [side for side in (left, right) if side.kind == "extreme"]
    are_arguments = all(side.text.startswith("arg") for side in extrema)
    if len(extrema) == 2:
        is_same_problem = left.text == right.text and left.children[0].key == right.children[0].key
        options = ["same objective"] * is_same_problem + ["same optimum"] * are_arguments
        if options and interpreter.reading.choose_option("*extrema", options) == "same objective":
            first, second = (
                interpreter.interpret_node(side.children[1], context) for side in extrema
            )
            return first, second
    if not are_arguments:
        raise FormulaError("the value of a minimum or maximum is not computed")
    others = [side for side in (left, right) if side not in extrema]
    points = get_items(others[0]) if others else _get_variables(left)
    optimum = [interpreter.interpret_node(point, context) for point in points]
    violations = [
        violation
        for extremum in extrema
        for violation in _build_violations(interpreter, extremum, optimum, context)
    ]
    return build_node("sum", *violations), Node("number", "0")


def _get_variables(extremum: Node) -> tuple[Node, ...]:
    domain = extremum.children[0]
    return get_items(domain.children[0] if domain.text == "∈" else domain)


def _build_violations(
    interpreter: Interpreter, extremum: Node, optimum: list[Node], context: Context
) -> list[Node]:
    """Terms that are all 0 if the objective is stationary at `optimum`, and worse beside it."""
    symbols, variables = _get_variables(extremum), []
    if len(symbols) != len(optimum) or symbols[0].kind in ("blank", "clause"):
        raise FormulaError("the variables of this minimum or maximum are not clear")
    for symbol, point in zip(symbols, optimum, strict=True):
        variable, context = bind_variable(symbol, context, is_bold(point.key))
        variables.append(variable)
    objective = interpreter.interpret_node(extremum.children[1], context)
    if any(variable.key not in objective.key for variable in variables):
        raise FormulaError("the objective is not defined in terms of its variables")
    if "max" in extremum.text:
        objective = build_node("minus", objective)

    def build_value_at(body: Node, points: list[Node]) -> Node:
        pairs = zip(variables, points, strict=True)
        clauses = (build_node("clause", *pair, text="=") for pair in pairs)
        return build_node("at", body, build_node("tuple", *clauses))

    nearby = [build_node("product", _PERTURBATION, point) for point in optimum]
    increase = build_node(
        "sum",
        build_value_at(objective, nearby),
        build_node("minus", build_value_at(objective, optimum)),
    )
    # Relative to the increase, since a likelihood is tiny everywhere.
    terms = [build_node("sum", _build_sign(increase), build_node("minus", Node("number", "1")))]
    for variable in variables:
        gradient = build_value_at(build_node("derivative", objective, variable), optimum)
        terms.append(build_node("quotient", gradient, increase))
    return list(map(_build_squared_norm, terms))


def _build_sign(node: Node) -> Node:
    return build_node("function", node, text="sign")


def _build_squared_norm(node: Node) -> Node:
    if is_bold(node.key):
        return build_node("product", build_node("transpose", node), node)
    return build_node("power", node, Node("number", "2"))
