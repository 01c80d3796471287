import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core.scene.markdown import document, paragraphs, phrase, prose
from boxgames_core.scene.markup import tag


@pytest.mark.parametrize(
    "source",
    ["$$x^2$$", "So:\n$$x^2$$\nand on.", "$$\nx^2\n$$", "\\begin{align*}\nx^2 &= 1\n\\end{align*}"],
)
def test_a_formula_on_its_own_line_however_it_is_typed(source):
    assert 'display="block"' in document(source)
    assert "<msup>" in document(source)
    assert "$" not in document(source)


def test_a_formula_that_cannot_be_read_stays_text():
    assert "<code>x^&lt;^</code>" in document("$x^<^$")


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"1/\sqrt{n} = d", "1/√n=d"),
        (r"\frac{1}{\sqrt{25}}", "1√25"),
        (r"\sqrt{a+b}", "√(a+b)"),
        (r"\sqrt{2}x", "√(2)x"),
        (r"{\sqrt{2}}x", "√(2)x"),
        (r"\sqrt{n}!", "√(n)!"),
        (r"\sqrt{1+\sqrt{x}}", "√(1+√x)"),
        (r"\sqrt[3]{8}", "√38"),
    ],
)
def test_a_root_needs_no_maths_font(latex, read):
    for html in (document(f"${latex}$"), phrase(f"${latex}$", formulas=True)):
        assert "<msqrt" not in html and "<mroot" not in html
        assert re.sub("<.*?>", "", html).strip() == read
        assert ("<mprescripts>" in html) == ("[" in latex)


def test_a_binomial_coefficients_brackets_need_no_maths_font():
    html = document(r"$$\binom{n}{k}$$")
    assert html.count("mathsize") == 2 and "minsize" not in html


def test_a_sign_is_spaced_as_what_it_does():
    assert "<mo>±</mo>" in document(r"$1 \pm x$")
    assert document("$2 = -x + (-2)$").count('form="prefix"') == 2
    assert "prefix" not in document(r"$(1) - 2! - \cdots + 3$")


def test_a_formula_may_be_wrapped():
    assert document("> $4p\n> -2$") == document("> $4p -2$")


def test_links_and_pictures_are_relinked_also_in_html_but_not_in_code():
    source = '[a](a?x&y) ![](b) <img width="9" src="c"> `<img src="d">` ![](attachment:my%20e.png)'
    html = document(source, str.upper, {"my e.png": {"image/png": "UE5H"}})
    assert re.findall(r'(?:src|href)="(.*?)"', html) == [
        *("A?X&amp;Y", "B", "C", "data:image/png;base64,UE5H"),
    ]


def test_a_heading_has_the_anchor_that_jupyter_gives_it():
    assert 'id="Zwei-W%C3%BCrfel?"' in document("## Zwei *Würfel*?")
    assert document("## Dice", anchors=False) == "<h2>Dice</h2>\n"


@pytest.mark.parametrize("render", [phrase, paragraphs])
@pytest.mark.parametrize(
    "typed",
    [
        *("<script>alert(1)</script>", "[a](javascript:b) ![](c)", "<http://a.example>", "&lt;"),
        *("2*3*4", "24/18*/13*", "_a_", "$5 or $6", "# 1", "1. e4", "- 3", "> 2", "a\\*b", "---"),
    ],
)
def test_what_a_pupil_types_stays_text(render, typed):
    html = render(typed).strip().removeprefix("<p>").removesuffix("</p>")
    assert "<" not in html
    assert unescape(html) == typed


@given(st.lists(st.sampled_from([*"<>&\"'*`|\n\\[]()!-: a", "**", "<img src=x>", "| --: |\n"])))
def test_no_text_makes_an_element_of_its_own(pieces):
    html = paragraphs("".join(pieces)) + phrase("".join(pieces))
    allowed = {"p", "br", "strong", "code", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"</?(\w*)", html)) <= allowed


def test_bold_code_breaks_and_tables_have_a_meaning():
    assert phrase("**a `b`**\nc") == "<strong>a <code>b</code></strong><br />\nc"
    assert phrase(tag("i", "ours")) == "<i>ours</i>"
    table = paragraphs("| a | b |\n| :-- | --: |\n| x\\|<y> | **2** |")
    assert re.findall(r"<td.*?>(.*)</td>", table) == ["x|&lt;y&gt;", "<strong>2</strong>"]


def test_an_authors_phrase_may_have_formulas_but_prices_stay_prices():
    html = phrase(r"**Is $\frac{1}{2} < p$?** $$x^2$$ <b>", formulas=True)
    assert html.count("<math") == 2 and "<mfrac>" in html and 'display="block"' in html
    assert html.startswith("<strong>Is <math") and html.endswith("&lt;b&gt;")
    for words in ("$5 or $6", "5 $ or 6 $", "`$x$`"):
        assert "<math" not in phrase(words, formulas=True)
    assert phrase("$x$") == "$x$"


@pytest.mark.parametrize("kind", ["aligned", "align*", "gathered", "gather*", "eqnarray"])
def test_a_calculation_keeps_its_rows(kind):
    html = document(rf"$$\begin{{{kind}}} a &= 1 \\ b &= 2 \end{{{kind}}}$$")
    assert html.count("<mtr>") == 2 and "&amp;" not in html


def test_prose_has_blocks_and_wrapped_lines():
    html = prose("## A\n\n**b\nc** *p* 24/18*/13*\n\n- $x$\n- 2*3*4\n\n> d")
    assert "<h2>A</h2>" in html and "<strong>b\nc</strong> <em>p</em> 24/18*/13*" in html
    assert "<li><math" in html and "<li>2*3*4</li>" in html and "<blockquote>" in html


@pytest.mark.parametrize("start", ["", "- ", "> ", "> a\n", "- a\n", "# ", "$\\text{", "$"])
def test_prose_lets_no_html_or_link_through(start):
    for typed in ("<img src=x>", "<script>a</script>", "[a](b)", "\\href{javascript:a}{b}"):
        for end in ("", "$", "}$"):
            assert not re.search(r"<(img|script|a)\b|href=", prose(start + typed + end))
