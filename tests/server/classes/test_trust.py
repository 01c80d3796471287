"""Who may do what in a class, and what reaches whom."""

import json
import stat
from base64 import b64encode
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boxgames_core import cards
from boxgames_core.cards.card import scrambled
from boxgames_core.classroom.codes import digest
from boxgames_core.classroom.deck import Block, Deck, Step
from boxgames_core.classroom.folder import read_server
from tests.classroom.teaching import BET, GUESS, NOTE, check, choose, step, write
from tests.pupil import Browser, Gone, Kernel, Pupil, Teacher
from tests.serving import Server, until

ELSEWHERE = {"X_Forwarded_For": "203.0.113.7"}
"""As a proxy says it. Nothing is sent there."""
TEACHERS = ("results.csv", "print", "notes", "answers")


def refusal_of(open_socket):
    with pytest.raises(InvalidStatus) as refused:
        open_socket()
    return refused.value.response.status_code


def test_a_tablet_gets_nothing_before_its_time_and_nothing_of_others(box, give_deck):
    secret = scrambled([[987654], "Hidden reasoning."])
    exercise = cards.Exercise(id="sum", language="en", number=1, question="Sum?", secret=secret)
    solved = replace(step(exercise).blocks[0], solution="<p>Hidden solution</p>")
    steps = (
        Step("one", "First", (*step(GUESS).blocks, solved, *step(NOTE).blocks), "Hidden notes"),
        step(BET),
        step(GUESS.verdict(0, "Hidden verdict")),
        Step("late", "Hidden heading", (Block("late", "html", {"html": "<p>Hidden step</p>"}),)),
    )
    teacher = Teacher(box.url).start()
    give_deck(box, teacher.code, Deck("A lesson", steps, "Hidden plan").data())
    mia, other = Pupil(box.url, teacher.code), Pupil(box.url, teacher.code)
    with (
        teacher.open() as projector,
        teacher.open("desk") as desk,
        mia.join("Mia").open() as tablet,
        other.join("Hidden Name").open() as neighbour,
    ):
        projector.tell(do="step", to=1)
        neighbour.tell(block="why", events=[write("Hidden thought")])
        neighbour.tell(block="sum", events=[check("987654")])
        for page in (neighbour, tablet):
            page.tell(block="guess", events=[choose(GUESS, 0)])
        tablet.tell(block="sum", events=[check("1")])
        projector.tell(do="reveal", block="guess", on=True)
        projector.tell(do="names", on=True)
        tablet.tell(do="go", to=4)
        tablet.tell(block="late")
        tablet.tell(do="step", to=4)
        assert tablet.tell(block="bet", events=[choose(BET, 0)])["step"] == 1
        desk.tell(do="lock", on=True)
    for path in ("", "desk", "lead", *TEACHERS):
        mia.get(f"en/classes/{teacher.code}/{path}")
    mia.get(f"join/{teacher.code}")

    got, teachers = b"".join(mia.received).decode(), b"".join(teacher.received).decode()
    assert "Sum?" in got and "Hidden notes" in teachers and "Hidden Name" in teachers
    keys = [each.value for browser in (teacher, other) for each in browser.cookies.values()]
    servers = read_server(box.data).secret
    for hidden in ("Hidden ", "987654", secret, servers, str(box.data), *keys, *map(digest, keys)):
        assert hidden not in got
    stored = b"".join(file.read_bytes() for file in box.data.glob("*.sqlite*"))
    pages = b"".join(part for part in teacher.received if b"Set-Cookie" not in part)
    for key in keys:
        assert key.encode() not in stored + pages + box.output.encode()


def test_only_the_key_leads(box, teacher):
    colleague = Teacher(box.url).start()
    pupil = Teacher(box.url, teacher.code)
    pupil.cookies = Pupil(box.url, teacher.code).join("Mia").cookies
    colleague.code, folder = teacher.code, f"en/classes/{teacher.code}"
    for stranger in (colleague, pupil, Teacher(box.url, teacher.code)):
        assert {stranger.get(f"{folder}/{kind}").status for kind in TEACHERS} == {403}
        for path in (folder, f"{folder}/desk"):
            assert stranger.get(path).headers["Location"] == f"/box/{folder}/lead"
        assert {stranger.ask(w).status for w in ("delete", "pair", "pass", "hand-ins")} == {403}
        for kind in ("projector", "desk"):
            with pytest.raises(Gone):
                stranger.open(kind)
        assert teacher.code.encode() not in stranger.get("en/classes").body
    assert teacher.get(f"{folder}/results.csv").status == 200
    assert teacher.code.encode() in teacher.get("en/classes").body


def test_a_kernel_needs_the_servers_secret(box, teacher):
    assert stat.S_IMODE((box.data / "server.json").stat().st_mode) == 0o600
    [key] = teacher.cookies.values()
    posing = Browser(box.url, teacher.code, Authorization=f"Bearer {key.value}")
    assert refusal_of(lambda: teacher.dial("kernel")) == 403
    assert refusal_of(lambda: posing.dial("kernel")) == 403
    assert posing.post("api/classes", code=teacher.code).status == 403
    assert teacher.ask("pass").status == 403
    assert refusal_of(Kernel(box.data, "NOCODE").open) == 404


def test_another_site_can_do_nothing_with_the_teachers_cookie(teacher):
    path = f"api/classes/{teacher.code}/delete"
    assert teacher.get(path, b"{}", Content_Type="text/plain").status == 415
    assert teacher.get(path).status == 405
    for origin in ("https://other.example", "null"):
        teacher.headers = {"Origin": origin}
        assert teacher.ask("delete").status == 403
        assert refusal_of(teacher.open) == 403
    teacher.headers = {"Origin": teacher.url.removesuffix("/box/")}
    assert teacher.ask("delete").status == 200


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_are_the_servers_alone_and_outlast_a_class(box, scheme):
    browser = Browser(box.url, X_Forwarded_Proto=scheme)
    browser.get("en/class"), browser.get("join")
    assert len(browser.cookies) == 2
    for cookie in browser.cookies.values():
        assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Lax", "/box/")
        assert bool(cookie["secure"]) == (scheme == "https")
        assert int(cookie["max-age"]) == 400 * 86_400


def test_a_phone_leads_once_the_teacher_has_typed_its_number(box, teacher):
    phone, pupil = Teacher(box.url, teacher.code), Teacher(box.url, teacher.code)
    for browser in (phone, pupil):
        browser.get(f"en/classes/{teacher.code.lower()}/lead")
    number = phone.ask("lead").data["number"]
    assert pupil.ask("pair", number=pupil.ask("lead").data["number"]).status == 403
    assert teacher.ask("pair", number="0000").status == 400
    assert teacher.ask("pair", number=f" {number[:2]} {number[2:]}").status == 200
    assert phone.ask("lead").data["leads"] and not pupil.ask("lead").data["leads"]
    phone.open("desk").close()


def test_a_pass_opens_one_browser(box):
    kernel = Kernel(box.data)
    kernel.code = kernel.post("api/classes", language="de").data["code"]
    issued = kernel.ask("pass").data
    assert issued["url"] == box.url + issued["path"].removeprefix("/box/")
    first, second = Teacher(box.url, kernel.code), Teacher(box.url, kernel.code)
    for _ in range(2):
        assert first.get(issued["path"]).headers["Location"] == f"/box/de/classes/{kernel.code}"
    assert second.get(issued["path"]).status == 403
    first.open().close()


def test_a_pupil_who_starts_a_class_gets_no_solutions(box):
    at_the_laptop = Teacher(box.url).start("en", "marked")
    on_a_tablet = Teacher(box.url, **ELSEWHERE).start("en", "marked")
    posing = Teacher(box.url, X_Forwarded_For="127.0.0.1, 203.0.113.7").start("en", "marked")
    behind_a_silent_proxy = Teacher(box.url, Host="school.example").start("en", "marked")
    by_its_name = Teacher(box.url, Host=f"laptop.example:{box.port}").start("en", "marked")
    assert b"Secret" in by_its_name.get(f"en/classes/{by_its_name.code}/notes").body
    for kind in ("notes", "answers"):
        assert b"Secret" in at_the_laptop.get(f"en/classes/{at_the_laptop.code}/{kind}").body
        assert at_the_laptop.get(f"en/{kind}/marked").status == 404
        for pupil in (on_a_tablet, posing, behind_a_silent_proxy):
            reply = pupil.get(f"en/classes/{pupil.code}/{kind}")
            assert reply.status == 403 and b"BOXGAMES_PASSWORD" in reply.body
    with at_the_laptop.open() as teachers, on_a_tablet.open() as pupils:
        teachers.until(lambda page: "The source" in page["html"])
        pupils.until(lambda page: "The pupils" in page["html"])
    at_the_laptop.ask("delete"), on_a_tablet.ask("delete")


def test_with_a_password_only_teachers_start_classes(class_notebooks):
    with Server("--notebooks", class_notebooks, env={"BOXGAMES_PASSWORD": "Tür zu"}) as server:
        teacher, guesser = Teacher(server.url, **ELSEWHERE), Teacher(server.url)
        assert b'type="password"' in guesser.get("en/class/marked").body
        assert guesser.post("api/classes", language="en").status == 403
        tries = [guesser.get("en/class", b"password=no").status for _ in range(15)]
        assert set(tries) == {403, 429}
        assert teacher.get("en/class/marked", b"password=T%C3%BCr+zu+").status == 303
        teacher.start("en", "marked")
        assert b"Secret" in teacher.get(f"en/classes/{teacher.code}/answers").body
        Pupil(server.url, teacher.code).join("Mia")


def test_a_prankster_who_guesses_codes_stops_no_pupil(box, teacher):
    school = {"X_Forwarded_For": "203.0.113.8"}
    prankster, late = (Pupil(box.url, teacher.code, **school) for _ in range(2))
    seated = Pupil(box.url, teacher.code, **school).join("Mia")
    for browser in (prankster, seated):
        tries = [browser.get(f"join/X{number}").status for number in range(50)]
        assert set(tries) == {404, 429}

    def learns_nothing_from_the_right_code():
        paths = ("join/X", f"join/{teacher.code}", f"en/classes/{teacher.code}/lead")
        replies = [*map(prankster.get, paths), prankster.ask("join", name="")]
        return {reply.status for reply in replies} == {429}

    until(learns_nothing_from_the_right_code)  # Now and then he earns another try.
    assert seated.get(f"join/{teacher.code}").status == 200
    seated.open().close()
    late.join("Ben")


def test_one_browser_cannot_start_classes_without_end(box):
    eager = Teacher(box.url, X_Forwarded_For="203.0.113.9").start()
    assert {eager.post("api/classes", language="en").status for _ in range(45)} == {200, 429}
    Teacher(box.url, X_Forwarded_For="203.0.113.9").start()


def test_only_a_teachers_file_may_be_large(box, teacher):
    answer = teacher.ask("hand-ins", file="a.txt", data=b64encode(bytes(200_000)).decode())
    assert answer.status == 400 and "cannot read this message" not in answer.data["error"]
    assert "16 MB" in teacher.ask("hand-ins", file="a.txt", data="a" * 2**24).data["error"]
    with Pupil(box.url, teacher.code).join("Mia").open() as tablet:
        for nonsense in ("{", "[" * 50_000, "NaN", json.dumps({"board": 1, "event": 2})):
            tablet.transmit(nonsense)
        tablet.tell(do="go", to=1)
        with pytest.raises(ConnectionClosed):
            tablet.tell(do="go", to=1, padding="a" * 2**21)


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"language": 1}', b'{"language": "xx"}'])
def test_a_malformed_request_is_refused_in_words(teacher, body):
    reply = teacher.get("api/classes", body, Content_Type="application/json")
    assert reply.status == 400 and "cannot read" in json.loads(reply.body)["error"]
