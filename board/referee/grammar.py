"""The referee's parser: from the text of a run to the trees of its operations.

line   = sum "=" result { tail "=" result }
sum    = factor tail?
tail   = operator factor { operator factor }
result = [sign] number
factor = [sign] ( number | "(" sum ")" )
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from calcula.board.messages import Message
from calcula.board.reports import Source
from calcula.board.rules import Rules
from calcula.board.tiles import DIGITS, OPERATORS

# A number, or an operator with its two operands. A minus sign is a subtraction from 0.
SumTree: TypeAlias = "int | tuple[str, SumTree, SumTree]"


class Fault(NamedTuple):
    """Why a run is no line. The symbols from `start` up to `stop` are to blame."""

    code: str
    message: Message
    start: int
    stop: int
    source: Source


class Equation(NamedTuple):
    """One operation: `tree`, written from `start` up to `equals`, is said to be `result`."""

    tree: SumTree
    result: int
    start: int
    equals: int
    stop: int


class GrammarError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


class Parser:
    """Recursive descent over one run. A run has at most 20 symbols, which bounds the depth."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.text = text
        self.rules = rules
        self.at = 0
        self.operators = 0

    def line(self) -> list[Equation]:
        """The operations in order. Raises `GrammarError` at the first symbol that does not fit."""
        if "=" not in self.text:
            raise self._fault("unfinished", Message("it has no ="), "sheet")
        equations: list[Equation] = []
        while True:
            # A later operation starts at the previous result, which reads as its first factor.
            start, self.operators = self.at, 0
            tree = self._sum()
            equals = self.at
            if equations and equals == len(self.text):
                raise self._fault("bad-result", Message("it must end with = and a single number"))
            if not self._take("="):
                raise self._unexpected(Message("an operator or ="))
            if not self.operators:
                raise self._fault("no-operator", Message("an operation must come before each ="))
            result_start = self.at
            result = self._result()
            equations.append(Equation(tree, result, start, equals, self.at))
            if self.at == len(self.text):
                return equations
            self.at = result_start

    def _sum(self) -> SumTree:
        alike = self.rules.precedence == "left-to-right"
        tree = self._factor() if alike else self._product()
        while operator := self._take(OPERATORS):
            self.operators += 1
            tree = (operator, tree, self._factor() if alike else self._product())
        return tree

    def _product(self) -> SumTree:
        tree = self._factor()
        while operator := self._take("x:"):
            self.operators += 1
            tree = (operator, tree, self._factor())
        return tree

    def _factor(self) -> SumTree:
        sign = self._sign()
        tree = self._group() if self._take("(") else self._number(sign)
        return ("-", 0, tree) if sign == "-" else tree

    def _group(self) -> SumTree:
        if not self.rules.parentheses:
            raise self._fault(
                "needs-parentheses", Message("parentheses need the parentheses option"), "sheet"
            )
        start = self.at
        tree = self._sum()
        inside = self.text[start : self.at]
        if not self._take(")"):
            raise self._unexpected(Message("an operator or )"))
        if _is_one_unsigned_factor(inside):
            raise self._fault(
                "idle-parentheses", Message("the parentheses around {text} do nothing", text=inside)
            )
        return tree

    def _result(self) -> int:
        sign = self._sign()
        if self.text.startswith("(", self.at):
            raise self._fault("bad-result", Message("a result is a single number"))
        value = self._number(sign)
        return -value if sign == "-" else value

    def _sign(self) -> str:
        sign = self._take("+-")
        if sign and not self.rules.algebraic:
            message = Message("{sign} as the sign of a number needs the algebraic option", sign=sign)
            raise self._fault("needs-algebraic", message, "sheet")
        return sign

    def _number(self, sign: str) -> int:
        start = self.at
        while self._take(DIGITS):
            pass
        digits = self.text[start : self.at]
        if not digits:
            raise self._unexpected(Message("a number"))
        if len(digits) > 1 and digits[0] == "0":
            raise self._fault("leading-zero", Message("{number} starts with a zero", number=digits))
        if sign and digits == "0":
            raise self._fault("signed-zero", Message("0 takes no sign"))
        return int(digits)

    def _take(self, symbols: str) -> str:
        """The next symbol, consumed, if it is one of `symbols`; otherwise an empty string."""
        if self.at < len(self.text) and (symbol := self.text[self.at]) in symbols:
            self.at += 1
            return symbol
        return ""

    def _unexpected(self, expected: Message) -> GrammarError:
        if self.at == len(self.text):
            return self._fault("unfinished", Message("{expected} must follow", expected=expected), "sheet")
        message = Message(
            "symbol {index} is {symbol}, where {expected} must stand",
            index=self.at + 1,
            symbol=self.text[self.at],
            expected=expected,
        )
        return self._fault("misplaced-symbol", message)

    def _fault(self, code: str, cause: Message, source: Source = "ruling") -> GrammarError:
        message = Message("{text} is not a line: {cause}", text=self.text, cause=cause)
        return GrammarError(Fault(code, message, 0, len(self.text), source))


def _is_one_unsigned_factor(sum_text: str) -> bool:
    """Whether a well-formed sum has no operator or sign outside parentheses."""
    depth = 0
    for symbol in sum_text:
        depth += (symbol == "(") - (symbol == ")")
        if depth == 0 and symbol in OPERATORS:
            return False
    return True
