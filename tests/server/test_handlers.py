"""What the addresses give, and above all what they do not."""

import gzip
import json
import os
import secrets
from pathlib import Path

import pytest

from tests.serving import Server, fetch, until
from tests.visitor import ask_for_run

GOOGLE = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) Chrome/120"


def text(server, path, **headers):
    reply = fetch(server.url + path, **headers)
    assert reply.status == 200
    return reply.body.decode()


def test_addresses_are_forgiving(school):
    assert text(school, "EN/Play/Solitaire/") == text(school, "en/play/solitaire")
    assert text(school, "en/lesson/Slider/") == text(school, "en/lesson/slider")
    for outside in ("", "box"):
        assert fetch(school.url.removesuffix("box/") + outside).url == school.url


def test_an_unknown_address_gets_a_way_home_in_its_language(school):
    reply = fetch(school.url + "de/play/chess")
    assert reply.status == 404
    assert b'lang="de"' in reply.body
    assert b'href="/box/' in reply.body


def test_crawlers_previews_and_head_requests_start_no_kernel(school):
    until(lambda: not school.kernels())
    for path in ("", "en/play/upturn", "en/learn/tictactoe", "en/lesson/slider", "box"):
        for agent in (GOOGLE, "WhatsApp/2.23", "Mozilla/5.0 (iPad) Safari/605.1.15"):
            for method in ("GET", "HEAD"):
                assert fetch(school.url + path, method=method, User_Agent=agent).status == 200
    assert ask_for_run(school.url, "en/lesson/slider", User_Agent=GOOGLE).status == 403
    assert "Disallow: /box/api/" in text(school, "robots.txt")
    assert school.health()["seated"] == 0
    assert not school.kernels()


def test_another_sites_form_cannot_take_a_seat(school):
    assert ask_for_run(school.url, "en/lesson/slider", Content_Type="text/plain").status == 415


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b'{"path": 1}', b"\xff", b"[" * 50_000], ids=len
)
def test_a_malformed_request_for_a_seat_is_refused(school, body):
    address = f"{school.url}api/seats/{secrets.token_hex(16)}"
    assert fetch(address, body, Content_Type="application/json").status == 400


@pytest.mark.parametrize("name", ["private", "../private", "teachers/x", "..\\private", "a\0"])
def test_only_lessons_can_be_run(school, name):
    assert ask_for_run(school.url, f"en/lesson/{name}").status == 404


def test_a_games_address_gets_no_kernel(school):
    assert ask_for_run(school.url, "en/play/upturn").status == 404


def test_no_file_notebook_or_list_of_kernels_has_an_address(school, own_notebooks):
    for path in (
        *("marks.txt", "marks.png", "en/marks.png", "en/slider.ipynb", "files/marks.txt"),
        *("voila/files/marks.png", "voila/render/private.ipynb", "voila/tree", "lab"),
        *("voila/api/contents", "api/contents", "api/kernels", "api/sessions", "api/terminals"),
        *("en/teachers/slider-answers.html", "static/x/boxgames/../app.py"),
        *("static/x/boxgames/%2e%2e/app.py", f"static/x/{own_notebooks}/marks.txt"),
    ):
        reply = fetch(school.url + path)
        assert reply.status == 404, path
        assert b"class marks" not in reply.body
    assert fetch(school.url + "api/kernels", b"{}").status == 405


def test_scripts_are_compressed_and_may_be_kept(school):
    static = json.loads(text(school, "api/front-end"))["config"]["fullStaticUrl"]
    script = static.removeprefix("/box/") + "/voila.js"
    reply = fetch(school.url + script, Accept_Encoding="gzip")
    assert gzip.decompress(reply.body).decode() == text(school, script)
    assert "immutable" in reply.headers["Cache-Control"]
    with Server("--pupils", 0) as twin:  # As behind a proxy that shares the load.
        assert text(twin, script) == text(school, script)


@pytest.mark.parametrize("path", ["en/", "en/rules/upturn", "en/lesson/slider"])
def test_pages_link_to_the_hosts_imprint_and_set_no_cookie(school, path):
    reply = fetch(school.url + path)
    assert b'href="https://school.example/imprint"' in reply.body
    assert b'href="/privacy.html"' in reply.body
    assert "Set-Cookie" not in reply.headers


def test_an_error_is_logged_without_the_visitors_address(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from boxgames_core.site import Site\nSite.get = lambda *_: 1 / 0"
    )
    path = f"{tmp_path}{os.pathsep}{Path(__file__).parents[2]}"
    with Server("--pupils", 0, env={"PYTHONPATH": path}) as server:
        assert fetch(server.url + "en/").status == 500
        report = server.output.partition("Uncaught exception")[2]
        assert "ZeroDivisionError" in report and "127.0.0.1" not in report


def test_the_front_page_lists_a_teachers_own_lessons(school):
    assert 'href="/box/en/lesson/slider"' in text(school, "en/")
