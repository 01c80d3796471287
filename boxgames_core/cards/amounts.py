"""Reads an amount as pupils type it, in any of the box's languages: `1 5/6`, `9 von 12 Würfen`.

The words that count are in the catalogues, under `typed.`.
"""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache

from boxgames_core.cards.arithmetic import NUMBER, NotASum, TooLarge, value_of
from boxgames_core.text import LANGUAGES, Text

_SIGNS = str.maketrans("−–—‐×·∙⋅•÷⁄∕:≈~[]{}’`", "----*****////==()()''")
_WORD = r"[^\W\d_]++"
_SIGN_WORDS = {
    "percent": "%",
    "per_mille": "*0.001",
    "plus": "+",
    "minus": "-",
    "times": "*",
    "divided": "/",
    "squared": "^2",
    "power": "^",
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_MOST_UNIT_WORDS = 4


@dataclass(frozen=True)
class Amount:
    value: Fraction
    step: Fraction = Fraction(0)
    """What the last digit of a lone decimal is worth. Fractions and sums are exact."""

    @property
    def is_coarse(self) -> bool:
        """It has neither two digits that count, nor two decimal places."""
        return abs(self.value) < 10 * self.step and (self.step > Fraction(1, 100) or not self.value)


def tidied(typed: str) -> str:
    """In small letters, with one kind of space and of each sign, and without a full stop."""
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", typed))
    text = unicodedata.normalize("NFKC", text.replace("´", "'")).lower().translate(_SIGNS)
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(text.split()).strip('"„“”').rstrip(".?") or text.strip()


@cache
def words(kind: str) -> str:
    """A pattern for all languages' words of one kind."""
    return _whole(_either(kind))


@cache
def _either(*kinds: str) -> str:
    """The same for several kinds, and within a longer word too."""
    lists = (_entries(kind, language) for kind in kinds for language in LANGUAGES)
    return _any_of([entry for entries in lists for entry in entries])


def _entries(kind: str, language: str) -> list[str]:
    return Text(f"typed.{kind}").say(language).split(", ")


def _any_of(entries: list[str]) -> str:
    single = sorted({word for entry in entries for word in entry.split("/")}, key=len, reverse=True)
    return "|".join(map(re.escape, single))


def _whole(pattern: str) -> str:
    return rf"(?<![^\W\d])(?:{pattern})(?![^\W\d])"


@cache
def _counted(kind: str) -> list[str]:
    """Patterns for the words of a list that counts up."""
    lists = (_entries(kind, language) for language in LANGUAGES)
    return [_whole(_any_of(list(entries))) for entries in zip(*lists, strict=False)]


@lru_cache(maxsize=4096)  # A class gives few different answers, and each is judged often.
def amounts(text: str, language: str) -> tuple[Amount, ...]:
    """What a `tidied` text may mean, the language's own reading first. It may raise `TooLarge`.

    `5.478` is a decimal to an English reader, and a whole number to a German one.

    >>> [str(amount.value) for amount in amounts("5.478 games", "de")]
    ['5478', '2739/500']
    """
    own = Text("number.decimal").say(language)
    found = []
    for mark in (own, "." if own == "," else ","):
        with suppress(_Unreadable):
            found.append(_amount(_in_signs(_with_point(text, mark))))
    if found[1:] and 0 < found[1].step < 1 and found[1].value.denominator == 1:
        del found[1]  # Nobody writes a foreign `25.000` for 25.
    return tuple(dict.fromkeys(found))


class _Unreadable(Exception):
    pass


def _with_point(text: str, mark: str) -> str:
    """Write each number without groups, and with a point in the place of the decimal `mark`."""
    text = re.sub(rf"{words('about')}\.?", "", text)
    text = re.sub(r"(?<=[^\W\d])\.(?!\d)", "", text)  # as in "Mio."
    between = "[ '.]" if mark == "," else "[ ',]"
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}({between})\d{{3}}(?:\1\d{{3}})*(?!\d)"
    text = re.sub(grouped, lambda found: found[0].replace(found[1], ""), text)
    if ("." if mark == "," else ",") in text:
        raise _Unreadable
    return re.sub(rf"(?<=\d) ?\{mark} ?(?=\d)|\{mark}", ".", text)


def _in_signs(text: str) -> str:
    """Turn the words that count into signs, and drop the units."""
    if re.search(words("vague"), text):
        raise _Unreadable
    text = _in_single_words(text)
    text = re.sub(rf"^(?:{words('of')}|{words('article')}) (?=\d)", "", text)  # "in 3 of 4 games"
    text = re.sub(rf"(?<=[^\W\d])-(?={words('parts')})", " ", text)
    text = re.sub(rf"^{words('article')}(?= \D)", "1", text)
    text = re.sub(rf"{words('article')}(?= {words('parts')})", "1", text)
    for number, pattern in enumerate(_counted("numbers")):
        text = re.sub(pattern, str(number), text)
    for parts, pattern in enumerate(_counted("parts"), 2):
        text = re.sub(rf"^ ?{pattern}", f"1/{parts}", text)
        text = re.sub(rf" ?{pattern}", f"/{parts}", text)
    if re.search(rf"[^\W\d](?:{_either('small_parts')})\b", text):  # They are no units.
        raise _Unreadable
    for kind, scale in _SCALES.items():
        text = re.sub(rf"^ ?{words(kind)}", str(scale), text)
        text = re.sub(words(kind), f"*{scale}", text)
    text = re.sub(rf"{words('times')} ?(?=$|{words('of')})", "", text)  # "25 times" is a count
    for kind, sign in _SIGN_WORDS.items():
        text = re.sub(words(kind), sign, text)
    text = text.replace("**", "^").replace("‰", "*0.001")
    mixed = rf"(?<![\d./^])(\d+) (?:{words('and')} )?(\d+) ?/ ?(\d+)(?![\d.])"
    text = re.sub(mixed, lambda n: f"({n[1]}+{n[2]}/{n[3]})" if _is_proper(n) else n[0], text)
    text = re.sub(r"[€$£]|(?:(?<=\d\d\d)|(?<=[^\W\d]))!+$", "", text)
    if share := re.fullmatch(rf"(.+){words('of')}(\D*\d.*)", text):
        part, whole = _bare(share[1]), _bare(re.sub(rf"^ ?{words('the')}", "", share[2]))
        return f"({part}){'*' if re.search('[/%]', part) else '/'}({whole})"
    return _bare(text)


def _in_single_words(text: str) -> str:
    """Take apart what is written as one word: `dreiviertel`, `zweieinhalb`, `zweihundert`."""
    count, parts = _either("numbers", "article"), _either("parts")
    text = re.sub(words("one_and_a_half"), "1 1/2", text)
    text = re.sub(rf"\b({count}) ?({count})(?=(?:{parts})\b)", r"\1 \2", text)
    return re.sub(rf"\b({count})({parts}|{_either('hundred', 'thousand')})\b", r"\1 \2", text)


def _is_proper(mixed: re.Match[str]) -> bool:
    return int(mixed[2]) < int(mixed[3])


def _bare(text: str) -> str:
    """Without its unit. One letter hard by a number is algebra, as in `4p`."""
    unit = rf"(?<=[\d)%!])(?: +|(?=\w\w))(?:{_WORD}[ /-]?){{1,{_MOST_UNIT_WORDS}}}$"
    found = re.search(unit, text := text.strip())
    return text[: found.start()] if found else text


def _amount(text: str) -> Amount:
    try:
        value = value_of(text)
    except TooLarge:
        raise
    except NotASum as error:
        raise _Unreadable from error
    if not (lone := re.fullmatch(rf"[+-]? ?({NUMBER}) ?(%?)", text)):
        return Amount(value)
    last_digit = Fraction(10) ** int(Decimal(lone[1]).as_tuple().exponent)
    return Amount(value, last_digit / 100 if lone[2] else last_digit)
