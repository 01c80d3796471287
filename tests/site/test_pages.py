import re
from urllib.parse import unquote, urldefrag

import pytest

from boxgames_core.app.address import Address
from boxgames_core.games import GAMES
from boxgames_core.site import Site, notebook_index
from boxgames_core.text import LANGUAGES, Text
from tests.webpages import Parsed, write_lesson

BASE = "/user/a/proxy/"
SITE = Site(base=BASE)

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def page(path, site=SITE):
    return Parsed(site.get(path).body)


@each_language
def test_the_front_page_leads_to_everything(language):
    front = page(f"{language}/")
    wanted = [f"{kind}/{game}" for kind in ("play", "learn", "rules", "guide") for game in GAMES]
    wanted += [f"lesson/{book.name}" for book in notebook_index.notebooks(language)]
    wanted += ["referee/upturn", "teachers"]
    assert {f"{BASE}{language}/{path}" for path in wanted} <= set(front.links)
    assert f"{BASE}{language}/referee/solitaire" not in front.links
    levels = [
        f"{game.name}.{level.name}" for game in GAMES.values() for level in game.course.levels
    ]
    assert front.values("data-level") == levels
    assert "Goliath" in front.text


def test_every_link_stays_below_the_base_and_leads_somewhere():
    paths = set(SITE.paths())
    for path in paths:
        if not SITE.get(path).media_type.startswith("text/html"):
            continue
        parsed = page(path)
        for link in parsed.links:
            url, anchor = urldefrag(link)
            if not url:
                assert anchor in parsed.values("id"), (path, link)
            elif not url.startswith("data:"):
                assert url.startswith(BASE), (path, link)
                target = unquote(url).removeprefix(BASE).removesuffix("/")
                lesson = re.fullmatch(r"(\w+)/(?:lesson|class)/(.+)", target)
                is_lesson = lesson and notebook_index.find(lesson[2], lesson[1])
                is_served = Address.read(url) or re.fullmatch(r"join|\w+/class(es)?", target)
                assert target in paths or is_served or is_lesson, (path, link)


@each_language
@each_game
def test_a_rule_page_states_every_rule_under_its_id(game, language):
    rules, course = page(f"{language}/rules/{game.name}"), game.course
    anchors = [found["id"] for name, found in rules.elements if name == "section"]
    assert anchors == [rule.id for rule in course.rules]
    for rule in course.rules:
        assert rule.statement.say(language) in rules.text
        if level := course.level_for(rule.id):
            assert f"{BASE}{language}/learn/{game.name}#level={level.name}" in rules.links
    assert rules.values("class").count("ours") == sum(bool(rule.ours) for rule in course.rules) > 0
    assert rules.values("role").count("img") == sum(bool(rule.diagram) for rule in course.rules) > 0


@each_language
@each_game
def test_a_guide_has_all_its_steps(game, language):
    guide = page(f"{language}/guide/{game.name}")
    assert game.course.guide
    for step in game.course.guide:
        assert Text(f"guide.{game.name}.{step}.text").say(language) in guide.text


@pytest.mark.parametrize("teachers", [False, True])
def test_solutions_are_published_only_on_request(tmp_path, teachers):
    site = Site(notebooks=write_lesson(tmp_path), teachers=teachers)
    with_solutions = {path for path in site.paths() if b"SOLUTION" in site.get(path).body}
    assert with_solutions == ({"en/answers/dice", "en/notes/dice"} if teachers else set())
    assert ("/en/answers/dice" in page("en/teachers", site).links) == teachers
    assert "/en/worksheet/dice" in page("en/teachers", site).links
    assert "/en/answers/dice" not in page("en", site).links


def test_a_teachers_new_notebook_shows_at_once_and_its_title_stays_text(tmp_path):
    site, title = Site(notebooks=tmp_path), "<img src=x onerror=alert(1)>"
    assert title not in page("en", site).text
    write_lesson(tmp_path, "Würfel #2", title)
    assert title in page("en", site).text
    assert "x" not in page("en", site).links
    assert "/en/lesson/W%C3%BCrfel%20%232" in page("en", site).links


@pytest.mark.parametrize(
    "path", ["xx", "en/rules/chess", "en/play/upturn", "../README.md", "assets/../pages.py", "\0"]
)
def test_other_addresses_are_not_ours(path):
    assert SITE.get(path) is None


def test_the_host_adds_a_room_code_and_legal_links():
    site = Site(room="http://192.0.2.7:8866/", imprint="/imprint", privacy="https://a.test/?a&b")
    assert "http://192.0.2.7:8866" in page("de", site).text
    assert "bx-qr" in page("de", site).values("class")
    assert "bx-qr" not in page("de").values("class")
    assert {"/imprint", "https://a.test/?a&b"} <= set(page("de/rules/upturn", site).links)


def test_the_page_for_an_unknown_address_needs_no_other_file():
    notice = Parsed(SITE.missing("de").body)
    assert Text("site.missing").say("de") in notice.text
    assert notice.links == [f"{BASE}assets/icon.svg", f"{BASE}de/"]
