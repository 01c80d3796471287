from boxgames_core.text import Text
from tests.claims.claims import Claims


def test_a_false_sentence_is_found_even_inside_another():
    claims = Claims("table")

    @claims.true_when("table.points", "review.none")
    def _(points, count):
        return count == points

    claims.hear([Text("table.points", count=2), "a name"], 2)
    assert not claims.untrue()
    claims.hear(Text("text.then", first="So:", second=Text("table.points", count=3)), 2)
    assert claims.untrue() == {"table.points": ("1 of 2", "3 points", 2)}
    assert claims.unheard() == ["review.none"]


def test_a_sentence_needs_a_predicate_unless_it_is_a_label():
    claims = Claims("table")
    claims.labels("menu.*")
    claims.true_when("table.points")(bool)
    assert "table.you_win" in claims.unjudged()
    assert not {"menu.title", "table.points"} & set(claims.unjudged())
