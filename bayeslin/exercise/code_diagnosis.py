"""Diagnoses that read the student's code: the cause of an exception, and a small correction."""

import ast
import inspect
import traceback
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from types import FunctionType
from typing import Any

import numpy as np

from .. import locale
from ..locale import N_, _
from . import source
from .cases import Case
from .trial import Trial

_SIGN = N_("Check the sign between the terms of `{code}`.")
_POWER = N_("In `{code}`, `^` is not a power. Python writes a power as `**`.")
_PRODUCT = N_("Check whether `{code}` should be a product or a quotient.")
_NEEDS_AT = N_("In `{code}`, `*` multiplies entry by entry. A matrix product is `@`.")
# An operator, the one that may have been meant, and what to say if that corrects the function.
_OPERATORS: list[tuple[type[ast.operator], type[ast.operator], str]] = [
    (ast.Mult, ast.MatMult, _NEEDS_AT),
    (ast.MatMult, ast.Mult, N_("In `{code}`, `@` is a matrix product. You need `*` there.")),
    (ast.BitXor, ast.Pow, _POWER),
    (ast.Add, ast.Sub, _SIGN),
    (ast.Sub, ast.Add, _SIGN),
    (ast.Mult, ast.Div, _PRODUCT),
    (ast.Div, ast.Mult, _PRODUCT),
]
_IDENTITY = N_(
    "In `{code}`, the number is added to every entry of the matrix. To add it only to the "
    "diagonal, multiply it by the identity matrix, `np.eye`."
)
_INVERSE = N_("`{code}` inverts each entry separately. The inverse of a matrix is `np.linalg.inv`.")
_ORDER = N_("Check the order of the factors in `{code}`, and which of them is transposed.")
_OUTER = N_("In `{code}`, you need the outer product of two vectors, which is `np.outer`.")
# An operator, what may have been meant by its operands, and what to say if that corrects them.
_EXPRESSIONS: list[tuple[type[ast.operator], str, str]] = [
    (ast.Add, "({left}) * _np.eye(len({right})) + ({right})", _IDENTITY),
    (ast.Add, "({right}) * _np.eye(len({left})) + ({left})", _IDENTITY),
    (ast.Div, "({left}) * _np.linalg.inv({right})", _INVERSE),
    (ast.Pow, "_np.linalg.matrix_power({left}, -1 if ({right}) == -1 else None)", _INVERSE),
    (ast.MatMult, "({right}) @ ({left})", _ORDER),
    (ast.MatMult, "({right}) @ ({left}).T", _ORDER),
    (ast.MatMult, "_np.outer({left}, {right})", _OUTER),
    (ast.Mult, "_np.outer({left}, {right})", _OUTER),
]
# An edit of one operand, and what to say if it corrects the function.
_OPERANDS = {
    "({}) ** 0.5": N_(
        "A square root is missing around `{code}`. Is it a variance, where a standard "
        "deviation is needed?"
    ),
    # The power is a float, so that the result cannot become a huge array size.
    "({}) ** 2.0": N_("A square is missing on `{code}`."),
    "1 / ({})": N_("You use `{code}` where its reciprocal is needed."),
    "2 * ({})": N_("A factor of 2 is missing on `{code}`."),
    "({}) / 2": N_("A factor of 1/2 is missing on `{code}`."),
    "({}).T": N_("A transpose is missing on `{code}`."),
}

_SIGNATURE = N_("Your function must take these arguments, in this order: {names}.")
_UNDEFINED = N_(
    "The name `{name}` is not defined. Check its spelling, and that it is imported or assigned. "
    "The arguments of this task are {names}."
)
_ERRORS: dict[type[BaseException], str] = {
    np.linalg.LinAlgError: N_(
        "A matrix is singular or is not positive definite. "
        "Check the order of its factors, and whether a term is missing from its diagonal."
    ),
    UnboundLocalError: N_("A variable is read before it has a value. Assign it before any loop."),
    IndexError: N_(
        "An index is out of range, or an array has fewer axes than you index. Indices start at 0."
    ),
    ZeroDivisionError: N_("Your function divides by zero."),
    RecursionError: N_("Your function calls itself without end."),
}
_MATRIX_PRODUCT = N_(
    "In `{code}`, the shapes {left} and {right} do not fit a matrix product. The last length on "
    "the left must equal the first on the right. Check the transposes and the order of the factors."
)
_SCALAR_PRODUCT = N_(
    "In `{code}`, one side of `@` is a single number. Multiply by a number with `*`."
)
_ENTRYWISE = N_(
    "In `{code}`, the shapes {left} and {right} cannot be combined entry by entry. "
    "To scale the rows of a matrix by a vector `v`, use `v[:, None]`. A matrix product is `@`."
)
_IDENTITY_SIZE = N_(
    "In `{code}`, the shapes {left} and {right} cannot be combined. "
    "The identity matrix must have the same size as the matrix on the other side."
)
_NOT_SQUARE = N_(
    "`{code}` needs a square matrix, but `{matrix}` has the shape {shape}. "
    "Check which matrix the formula inverts."
)
_PLACE = N_("The error arose in `{code}`.")
_SHAPE = N_("`{name}` has the shape {shape}.")


def small_correction(
    answer: Callable[..., Any],
    trials: Sequence[Trial],
    run: Callable[[Callable[..., Any], Case], Any],
) -> str:
    """Find one small edit of the code of `answer` that makes it pass every trial."""
    # A function that uses an enclosing function's variables cannot be compiled by itself.
    if (tree := source.definition(answer)) is None or getattr(answer, "__closure__", None):
        return ""
    failures_first = sorted(trials, key=lambda trial: trial.passed)
    for message in chain(_edit_operators(tree), _edit_operands(tree), _edit_expressions(tree)):
        edited = _compile(tree, answer)
        if all(trial.accepts(run(edited, trial.arguments)) for trial in failures_first):
            return message
    return ""


def _edit_operators(tree: ast.AST) -> Iterator[str]:
    """Edit `tree` in place, yield the message for that edit, and undo it before the next."""
    operations = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp | ast.AugAssign)]
    for (written, meant, message), node in product(_OPERATORS, operations):
        if isinstance(node.op, written):
            code, node.op = ast.unparse(node), meant()
            yield _(message, code=code)
            node.op = written()


def _edit_operands(tree: ast.AST) -> Iterator[str]:
    """Like `_edit_operators`, for each side of an operator and each argument of a call."""
    places: list[tuple[Any, Any]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            places += [(vars(node), "left"), (vars(node), "right")]
        elif isinstance(node, ast.Call):
            places += [(node.args, i) for i in range(len(node.args))]
    for (edit, message), (holder, key) in product(_OPERANDS.items(), places):
        if not isinstance(written := holder[key], ast.Starred | ast.Constant):
            holder[key] = ast.parse(edit.format(ast.unparse(written)), mode="eval").body
            yield _(message, code=ast.unparse(written))
            holder[key] = written


def _edit_expressions(tree: ast.AST) -> Iterator[str]:
    """Like `_edit_operators`, for edits that involve both sides of an operator."""
    operations = [node for node in ast.walk(tree) if isinstance(node, ast.BinOp)]
    for (operator, edit, message), node in product(_EXPRESSIONS, operations):
        if isinstance(node.op, operator):
            code, written = ast.unparse(node), (node.left, node.op, node.right)
            meant = edit.format(left=ast.unparse(node.left), right=ast.unparse(node.right))
            # The node keeps its place in the tree, as the product of the new expression and 1.
            node.left = ast.parse(meant, mode="eval").body
            node.op, node.right = ast.Mult(), ast.Constant(1)
            yield _(message, code=code)
            node.left, node.op, node.right = written


def _compile(tree: ast.FunctionDef | ast.Lambda, original: Any) -> Callable[..., Any]:
    """A copy of `original` with the code of `tree`. Decorators and defaults are not run again."""
    module = ast.Module([ast.Expr(tree) if isinstance(tree, ast.Lambda) else tree], [])
    constants = compile(ast.fix_missing_locations(module), "<diagnosis>", "exec").co_consts
    code = [constant for constant in constants if inspect.iscode(constant)][-1]
    return FunctionType(code, original.__globals__ | {"_np": np}, None, original.__defaults__)


def explain_error(error: BaseException, answer: Callable[..., Any], names: Sequence[str]) -> str:
    """Say what an exception in `answer` usually means, and where it arose."""
    listed = locale.listed(f"`{name}`" for name in names)
    if isinstance(error, TypeError) and not _accepts(answer, len(names)):
        return _(_SIGNATURE, names=listed)
    if isinstance(error, NameError) and error.name:
        return _(_UNDEFINED, name=error.name, names=listed)
    meaning = next((_(text) for kind, text in _ERRORS.items() if isinstance(error, kind)), "")
    node, variables = _failed_expression(error, answer)
    if node is None:
        return meaning
    if isinstance(node, ast.BinOp) and (cause := _explain_operation(node, variables, error)):
        return cause
    if isinstance(error, np.linalg.LinAlgError) and isinstance(node, ast.Call) and node.args:
        shape = _shape(node.args[0], variables)
        if shape is not None and (len(shape) != 2 or shape[0] != shape[1]):
            code, matrix = ast.unparse(node.func), ast.unparse(node.args[0])
            return _(_NOT_SQUARE, code=code, matrix=matrix, shape=shape)
    used = dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name))
    arrays = [name for name in used if isinstance(variables.get(name), np.ndarray)]
    shapes = [_(_SHAPE, name=name, shape=variables[name].shape) for name in arrays]
    return locale.sentences(meaning, _(_PLACE, code=ast.unparse(node)), *shapes)


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        signature = inspect.signature(function)
        signature.bind(*range(count))
    except TypeError:  # keyword-only arguments are passed by name, so they count too
        return len(signature.parameters) == count
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def _failed_expression(error: BaseException, answer: Any) -> tuple[ast.expr | None, dict[str, Any]]:
    """The innermost expression of the student's own code that raised, and its variables."""
    frames = (frame for frame, line in traceback.walk_tb(error.__traceback__))
    steps = zip(frames, traceback.extract_tb(error.__traceback__), strict=False)
    own = [step for step in steps if step[0].f_globals is getattr(answer, "__globals__", None)]
    for frame, at in own[-1:]:
        place = at.lineno, at.end_lineno, at.colno, at.end_colno
        for node in ast.walk(source.parse(frame.f_code)):
            if isinstance(node, ast.expr) and place == (
                node.lineno,
                node.end_lineno,
                node.col_offset,
                node.end_col_offset,
            ):
                return node, frame.f_globals | dict(frame.f_locals)
    return None, {}


def _explain_operation(node: ast.BinOp, variables: dict[str, Any], error: BaseException) -> str:
    if isinstance(node.op, ast.BitXor):
        return _(_POWER, code=ast.unparse(node))
    left, right = _shape(node.left, variables), _shape(node.right, variables)
    if left is None or right is None:
        return ""
    if isinstance(node.op, ast.MatMult):
        message = _MATRIX_PRODUCT if left and right else _SCALAR_PRODUCT
    elif isinstance(error, ValueError) and left != right:
        called = {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
        is_identity = called & {"eye", "identity"} and len(left) == len(right) == 2
        message = _IDENTITY_SIZE if is_identity else _ENTRYWISE
    else:
        return ""
    return _(message, code=ast.unparse(node), left=left, right=right)


def _shape(node: ast.expr, variables: dict[str, Any]) -> tuple[int, ...] | None:
    try:
        return np.shape(eval(ast.unparse(node), variables))
    except Exception:  # this is the student's code, which may not run twice
        return None
