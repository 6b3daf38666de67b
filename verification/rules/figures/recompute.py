"""Redoes the arithmetic that a judge offers for a derived figure."""

import ast
import operator
from collections.abc import Callable, Sequence

import regex

from verification.rules.figures.agreement import Fit, fit
from verification.rules.values import numbers
from verification.rules.values.day import Day
from verification.rules.values.quantity import Quantity
from verification.rules.values.scan import scan
from verification.rules.values.times import Time

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
# A constant may scale a figure; it may not be added to one, which would make any figure at all.
_CONSTANTS = frozenset(
    {2, 3, 4, 7, 10, 12, 16, 24, 52, 60, 100, 365, 640, 1000, 2000, 5280, 43560, 10**6, 10**9}
    | {0.3048, 0.4536, 1.6, 1.609, 1.61, 2.2, 2.205, 2.47, 2.471, 2.54, 3.28, 3.281, 3.785, 0.621, 0.62}
)
_SYMBOLS = str.maketrans({"×": "*", "x": "*", "÷": "/", "−": "-", "–": "-"} | dict.fromkeys("$£€%,"))
_LONGEST = 300


def recompute(expression: str, evidence_texts: Sequence[str], claim_text: str) -> bool:
    """Whether `expression` uses only the evidence's numbers and honestly gives a figure in the claim."""
    if len(expression) > _LONGEST:
        return False
    arithmetic = regex.sub(
        rf"(?i)({numbers.DIGITS}) ?({numbers.SCALE})",
        lambda match: repr(numbers.number_value(match[1]) * numbers.SCALES[match[2].lower()]),
        expression.partition("=")[0],
    )
    operands = [value for text in evidence_texts for value in _numbers_in(text)]
    try:
        tree = ast.parse(arithmetic.translate(_SYMBOLS).strip(), mode="eval").body
        result = abs(_evaluate(tree, operands))
    except (SyntaxError, ValueError, ArithmeticError):
        return False
    for mention in scan(claim_text).mentions:
        if isinstance(mention, Day) and result in (mention.year, mention.day):
            return True
        if isinstance(mention, Quantity):
            # The judge may work in millions, or leave a share as a fraction of one.
            scales = [1, 100] if mention.dimension == "share" else [1, 10**6, 10**9]
            if any(fit(mention, result * scale) >= Fit.ROUNDED for scale in scales):
                return True
    return False


def _numbers_in(text: str) -> list[float]:
    found = [numbers.number_value(digits) for digits in regex.findall(numbers.DIGITS, text)]
    for mention in scan(text).mentions:
        if isinstance(mention, Quantity):
            found += [mention.value, mention.value / 100][: 1 + (mention.dimension == "share")]
        elif isinstance(mention, Time):
            found.append(mention.minutes / 60)
    return found


def _evaluate(node: ast.expr, operands: Sequence[float]) -> float:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        value = float(ast.literal_eval(node))
        if any(numbers.equal(value, operand) for operand in operands):
            return value
    elif isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
        left, right = (_constant(side, node) for side in (node.left, node.right))
        if left is None or right is None:
            return _OPERATORS[type(node.op)](
                left or _evaluate(node.left, operands), right or _evaluate(node.right, operands)
            )
        if any(numbers.equal(side, operand) for side in (left, right) for operand in operands):
            return _OPERATORS[type(node.op)](left, right)
    raise ValueError("not arithmetic on the evidence's numbers")


def _constant(side: ast.expr, parent: ast.BinOp) -> float | None:
    """The value of `side` if it is a conversion constant, or the whole in "1 - share" and "100 - share"."""
    if not (isinstance(side, ast.Constant) and isinstance(side.value, int | float)):
        return None
    if isinstance(parent.op, ast.Mult | ast.Div):
        return side.value if side.value in _CONSTANTS else None
    is_whole = side.value == 100 and side is parent.left and isinstance(parent.op, ast.Sub)
    of_ratio = side.value == 1 and any(isinstance(s, ast.BinOp) for s in (parent.left, parent.right))
    return side.value if is_whole or of_ratio else None
