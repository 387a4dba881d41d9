"""Give NumPy in a browser the 64-bit default integer that it has on a desktop.

WebAssembly has 32-bit pointers, so NumPy is compiled with a 32-bit default, and has no setting for
it. The reader's code is therefore compiled with hooks, which widen the integers that it passes to
NumPy and those that it gets back. NumPy's own code is unchanged, since it needs 32-bit indices.
"""

import ast
import builtins
import importlib
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any

import numpy as np

type Function = Callable[..., Any]

# The default is the C type long. The C type int is as wide, so it can stand for an explicit int32.
DEFAULT_TYPE_CODE = "l"
DTYPE_ALIASES = dict.fromkeys(["int", "int_", "intp"], "int64") | {"int32": "intc", "i4": "intc"}
DTYPE_ATTRIBUTES = DTYPE_ALIASES.keys() & vars(np).keys()
INT64_LIMIT = 2**63


def install_hooks() -> None:
    vars(builtins).update(__adapt_function__=adapt_function, __widen_value__=widen_value)
    # An array's repr omits the dtypes in this list.
    implied_types = importlib.import_module("numpy._core.arrayprint")._typelessdata
    implied_types[implied_types.index(np.intp)] = np.int64


def compile_with_hooks(source: str | bytes, path: str) -> CodeType:
    tree = HookInserter().visit(ast.parse(source, path))
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)


class HookInserter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        # NumPy is called from this lambda, so that a warning names the reader's line.
        invoke = ast.parse("lambda f, args, kwargs: f(*args, **kwargs)", mode="eval").body
        for child in ast.walk(invoke):
            ast.copy_location(child, node)
        node.func = _create_call("__adapt_function__", node.func, invoke)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id in ("np", "numpy"):
            node.attr = DTYPE_ALIASES[node.attr] if node.attr in DTYPE_ATTRIBUTES else node.attr
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _create_call("__widen_value__", node)  # such as `mask * 1000`

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_load = isinstance(node.ctx, ast.Load)
        return _create_call("__widen_value__", node) if is_load else node  # such as `np.r_[1, 2]`

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        # A pattern may hold `1 + 2j`, but no call.
        node.guard = node.guard and self.visit(node.guard)
        node.body = [self.visit(statement) for statement in node.body]
        return node


def _create_call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(name), list(arguments)), arguments[0])


def widen_value(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.integer)) and value.dtype.char == DEFAULT_TYPE_CODE:
        return value.astype(np.int64)
    return value


def adapt_function(function: Function, invoke: Function) -> Function:
    """Any function but NumPy's is returned as it is, so `super()` and `eval()` see their caller."""
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or type(owner).__module__
    if not str(module).startswith("numpy"):
        return function
    return partial(_call_numpy, function, invoke, module)


def _call_numpy(
    function: Function, invoke: Function, module: str, /, *args: Any, **kwargs: Any
) -> Any:
    if function is np.dtype or getattr(function, "__name__", "") == "astype":
        args = tuple(map(_resolve_dtype_name, args))
    if "dtype" in kwargs:
        kwargs["dtype"] = _resolve_dtype_name(kwargs["dtype"])
    values = [*args, *kwargs.values()]
    # These do no arithmetic on their input, and some modify it or keep its Python integers.
    keeps_input = (
        module.startswith("numpy.random")
        or function in (np.array, np.asarray)
        or any(value is object for value in values)
    )
    # Beside a NumPy operand, a Python integer takes that operand's dtype.
    has_only_python_operands = isinstance(function, np.ufunc) and not any(
        isinstance(value, (np.ndarray, np.generic)) for value in values
    )

    def widen_argument(value: Any) -> Any:
        if value is int:
            return np.int64
        if keeps_input or (type(value) is int and not has_only_python_operands):
            return value
        return _widen_items(value)

    def call_with(convert: Function) -> Any:
        converted_kwargs = {name: convert(value) for name, value in kwargs.items()}
        return invoke(function, [convert(value) for value in args], converted_kwargs)

    try:
        return _widen_result(call_with(widen_argument))
    except TypeError as error:
        if "dtype('int64') to dtype('int32')" not in str(error):
            raise
    # Counts and indices, as in np.repeat, must have the width of a pointer.
    return _widen_result(call_with(_narrow_array))


def _resolve_dtype_name(value: Any) -> Any:
    return DTYPE_ALIASES.get(value, value) if isinstance(value, str) else value


def _widen_items(value: Any) -> Any:
    if type(value) is int and not _is_big_integer(value):
        return np.int64(value)
    if type(value) not in (list, tuple, range) or any(map(_is_big_integer, value)):
        return value
    return (tuple if type(value) is tuple else list)(map(_widen_items, value))


def _is_big_integer(value: Any) -> bool:
    return type(value) is int and abs(value) >= INT64_LIMIT


def _widen_result(result: Any) -> Any:
    if not isinstance(result, (tuple, list)) or not any(
        isinstance(item, (np.ndarray, np.integer)) for item in result
    ):
        return widen_value(result)
    create = getattr(result, "_make", type(result))  # a named tuple has _make
    return create(map(widen_value, result))


def _narrow_array(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        return value.astype(np.intp, casting="same_value")
    return value
