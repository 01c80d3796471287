"""Markdown as HTML. Formulas become MathML, which needs neither a script nor a font.

`document` trusts its author. The others may be given whatever a pupil typed.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from html import escape, unescape
from itertools import pairwise, zip_longest
from typing import Any
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, tostring

from boxgames_core.scene.markup import Markup, tag

Attachments = Mapping[str, Mapping[str, str]]
"""The pictures pasted into a notebook's cell: by name, then by media type, in base64."""

_PLUGINS = ("table", "math", "strikethrough", "url", "task_lists", "def_list")
_ENVIRONMENT = r"^ {0,3}\\begin\{(?P<begun>[a-z]+\*?)\}[\s\S]*?\\end\{(?P=begun)\}"
_FORMULA = r"\$\$(?P<alone>[^$]+)\$\$|\$(?!\s)(?P<within>[^$]+)(?<!\s)\$(?!\d)"
"""As Pandoc tells a formula from two prices."""
_UNKNOWN_ROWS = re.compile(r"(\\begin|\\end)\{(?:aligned|gathered|gather\*?|eqnarray\*?)\}")
"""Environments that the converter would run together on one line."""
_ITALIC = r"(?<![\w*])\*(?P<slanted>[^\W\d][^*]*)(?<!\s)\*(?![\w*])"
_ADDRESS = re.compile(r'(<(?:a|img)\s[^>]*?(?<![\w-])(?:href|src)=")([^"]*)')
_SIGNS = frozenset("+\N{MINUS SIGN}±∓")
_CLOSING = frozenset(")]}|!%\N{PRIME}⟩⌋⌉‖⋯…∞")
_HEADING = re.compile(r"<(h[1-6])>(.*?)</\1>")


def document(
    source: str,
    relink: Callable[[str], str] = str,
    attachments: Attachments | None = None,
    *,
    anchors: bool = True,
) -> Markup:
    """Markdown as Jupyter reads it, HTML and all. `relink` maps each link's and picture's address.

    >>> print(document("# One two", str.upper) + document("[on](next)", str.upper), end="")
    <h1 id="One-two">One two</h1>
    <p><a href="NEXT">on</a></p>
    """
    pasted = {
        f"attachment:{name}": f"data:{kind};base64,{''.join(data)}"
        for name, bundle in (attachments or {}).items()
        for kind, data in bundle.items()
    }

    def address(found: re.Match[str]) -> str:
        url = unescape(found[2])
        return found[1] + escape(pasted.get(unquote(url)) or relink(url))

    html = _ADDRESS.sub(address, _trusting()(source))
    return Markup(_HEADING.sub(_anchored, html) if anchors else html)


def phrase(words: str, *, formulas: bool = False) -> Markup:
    """Text in which only **bold**, `code` and line breaks have a meaning.

    An author's words may have `formulas` too, between dollar signs.

    >>> print(phrase("**24/18*/13** <b>"))
    <strong>24/18*/13</strong> &lt;b&gt;
    """
    if isinstance(words, Markup):
        return words
    reader = _wary(formulas)
    return Markup(reader.renderer(reader.inline(words, {}), reader.block.state_cls()))


def paragraphs(words: str) -> Markup:
    """Paragraphs and tables of such phrases."""
    if isinstance(words, Markup):
        return tag("p", words)
    return Markup(_wary()(words).replace(r"\|", "|"))  # as a table's cell has to write a bar


def prose(words: str) -> Markup:
    """Wrapped lines of phrases with formulas, in paragraphs, tables, lists, headings and quotes."""
    if isinstance(words, Markup):
        return tag("p", words)
    return Markup(_wary(formulas=True, blocks=True)(words).replace(r"\|", "|"))


@cache
def _trusting() -> Any:
    import mistune

    def environment(_block: object, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "block_math", "raw": found[0]})
        return found.end()

    renderer = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True)
    reader = mistune.create_markdown(renderer=renderer, plugins=_PLUGINS)
    reader.block.register("environment", _ENVIRONMENT, environment)
    _read_formulas(reader)  # for those that run over a line's end, as they may in Jupyter
    renderer.register("inline_math", lambda _, latex: _formula(latex, "inline"))
    renderer.register("block_math", lambda _, latex: _formula(latex, "block"))
    return reader


@cache
def _wary(formulas: bool = False, blocks: bool = False) -> Any:
    import mistune

    def bold(inline: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "strong", "children": inline(found["inside"], state.env)})
        return found.end()

    def italic(inline: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "emphasis", "children": inline(found["slanted"], state.env)})
        return found.end()

    reader = mistune.create_markdown(escape=True, hard_wrap=not blocks, plugins=["table"])
    reader.block.rules = ["table", "blank_line"]
    reader.inline.rules = ["codespan", "linebreak"]
    if blocks:
        reader.block.rules += ["atx_heading", "block_quote", "list"]
        reader.block.list_rules = reader.block.block_quote_rules = reader.block.rules
        reader.inline.register("italic", _ITALIC, italic)
    # Markdown's own emphasis would eat the stars in 2*3*4, and in backgammon's 24/18*/13*.
    reader.inline.register("bold", r"\*\*(?P<inside>[\s\S]+?)\*\*", bold)
    if formulas:
        _read_formulas(reader)
    return reader


def _read_formulas(reader: Any) -> None:
    def formula(_inline: object, found: re.Match[str], state: Any) -> int:
        latex = found["alone"] or found["within"]
        html = _formula(latex, "block" if found["alone"] else "inline")
        state.append_token({"type": "formula", "raw": html})
        return found.end()

    reader.inline.register("formula", _FORMULA, formula)
    reader.renderer.register("formula", lambda _, html: html)


def _formula(latex: str, display: str) -> str:
    """The converter's own text would let HTML and links through."""
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(_UNKNOWN_ROWS.sub(r"\1{split}", latex), display=display)
    except Exception:  # the converter's errors share no base class
        return tag("code", latex)
    for element in math.iter():
        element.text = element.text and unescape(element.text)
        element.attrib = {k: unescape(v) for k, v in element.items() if k not in ("href", "style")}
    for element in list(math.iter()):
        _space_signs(element)
        for child, following in zip_longest(element, element[1:]):
            is_braced = element.tag == child.tag == "mrow" and len(child) == 1
            if (inner := child[0] if is_braced else child).tag in ("msqrt", "mroot"):
                _spell_root(inner, following)
            elif child.tag == "mo" and child.get("minsize"):
                _enlarge(child)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _space_signs(row: Element) -> None:
    """The converter takes ± for a letter, and a browser the minus in (-2) for a subtraction."""
    for sign in row:
        if sign.tag == "mi" and sign.text in _SIGNS:
            sign.tag = "mo"
    for before, sign in pairwise(row):
        if sign.text in _SIGNS and before.tag == "mo" and before.text not in _CLOSING:
            sign.set("form", "prefix")


def _spell_root(root: Element, following: Element | None) -> None:
    """Without a maths font, Chromium draws no root sign. So it becomes a character, and brackets
    say how far it reaches wherever that could be in doubt."""
    parts = list(root)
    sign = _operator("√")
    if root.tag == "mroot" and parts:
        sign = _holding("mmultiscripts", sign, Element("mprescripts"), Element("mrow"), parts.pop())
        sign = _holding("mrow", Element("mspace", width="0.25em"), sign)
    inside = [each.tag for part in parts for each in part.iter() if each.tag != "mrow"]
    is_at_end = following is None or (
        following.tag == "mo" and following.text not in ("(", "[", "!")
    )
    if inside not in (["mi"], ["mn"]) or not is_at_end:
        parts = [_operator("("), _holding("mrow", *parts), _operator(")")]
    root.tag, root[:] = "mrow", [sign, *parts]


def _enlarge(bracket: Element) -> None:
    """Nor does it stretch a bracket, as round a binomial coefficient. Larger type needs no font."""
    if size := re.fullmatch(r"(\d+(?:\.\d+)?)em", bracket.get("minsize", "")):
        larger = _operator(bracket.text or "")
        larger.set("mathsize", size[0])
        bracket.clear()
        bracket.tag = "mpadded"
        bracket.set("voffset", f"{0.27 * (1 - float(size[1])):.2f}em")  # its middle stays put
        bracket.append(larger)


def _operator(character: str) -> Element:
    operator = Element("mo", stretchy="false", lspace="0", rspace="0")
    operator.text = character
    return operator


def _holding(name: str, *children: Element) -> Element:
    element = Element(name)
    element.extend(children)
    return element


def _anchored(heading: re.Match[str]) -> str:
    """With the ID that Jupyter gives it, so that a link to it works in both."""
    words = unescape(re.sub("<.*?>", "", heading[2]))
    name = quote(words.replace(" ", "-"), safe="?/:@!$&'()*+,;=")
    return tag(heading[1], Markup(heading[2]), id=name)
