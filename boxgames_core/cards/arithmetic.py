"""Works out a small sum exactly. It reads signs and digits, and runs nothing."""

import re
from fractions import Fraction
from math import factorial

MOST_DIGITS = 60
"""In the numerator or the denominator of any result on the way."""

NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2}(?!\d))?"
_TOKEN = re.compile(rf"{NUMBER}|\S", re.ASCII)
_LARGEST = 10**MOST_DIGITS


class NotASum(ValueError):
    """The text is not a sum, or its result is no number."""


class TooLarge(NotASum):
    """A result on the way has more than `MOST_DIGITS` digits."""


def value_of(text: str) -> Fraction:
    """The value of numbers with a decimal point, joined by + - * / ^ ! % and brackets.

    >>> print(value_of("1 - (5/6)^2"), value_of("9! / 6!"), value_of("12.5%"))
    11/36 504 1/8
    """
    reader = _Reader(_TOKEN.findall(text))
    try:
        value = reader.sum()
    except ZeroDivisionError as error:
        raise NotASum(text) from error
    if reader.tokens:
        raise NotASum(text)
    return value


def _bounded(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= _LARGEST:
        raise TooLarge
    return value


class _Reader:
    """One method for each level of precedence, the weakest first."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens

    def _takes(self, *signs: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in signs else ""

    def sum(self) -> Fraction:
        value = self._product()
        while sign := self._takes("+", "-"):
            value = _bounded(value + self._product() * (1 if sign == "+" else -1))
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        while (sign := self._takes("*", "/")) or self.tokens[:1] == ["("]:
            value = _bounded(value / self._signed() if sign == "/" else value * self._signed())
        return value

    def _signed(self) -> Fraction:
        if sign := self._takes("+", "-"):
            return self._signed() * (1 if sign == "+" else -1)
        return self._power()

    def _power(self) -> Fraction:
        base = self._term()
        if not self._takes("^"):
            return base
        if (exponent := self._signed()).denominator != 1:
            raise NotASum
        if abs(exponent) > 4 * MOST_DIGITS:
            raise TooLarge
        return _bounded(base ** int(exponent))

    def _term(self) -> Fraction:
        if self._takes("("):
            value = self.sum()
            if not self._takes(")"):
                raise NotASum
        elif self.tokens and re.fullmatch(NUMBER, self.tokens[0], re.ASCII):
            value = _bounded(Fraction(self.tokens.pop(0)))
        else:
            raise NotASum
        if self._takes("!"):
            if value.denominator != 1 or value < 0:
                raise NotASum
            value = _bounded(Fraction(factorial(min(int(value), MOST_DIGITS))))
        return value / 100 if self._takes("%") else value
