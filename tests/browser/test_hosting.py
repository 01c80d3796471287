"""The configurations in docs/hosting.md, against the real programs, all on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.serving import Process, fetch, free_port, missing, program, until

ROOT = Path(__file__).parents[2]
ACTIVE = ".bx[data-ready] [data-state=active]"


def from_manual(heading):
    """The last block of code in a section of the manual."""
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    section = manual.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[-1]


def plays(page, spot="5"):
    page.wait_for_selector(ACTIVE)
    page.click(f'[data-spot="{spot}"]')
    expect(page.locator(f'[data-on="{spot}"]')).to_have_count(1)
    return True


def opens_a_lesson(page, front_page):
    page.goto(f"{front_page}lesson/tictactoe-rules")
    page.wait_for_selector("[data-kernel=ready] .bx-live .bx[data-ready]", timeout=120_000)
    return True


def joins(pupil, projector, box):
    code = projector.locator("[data-class-code]").first
    code = code.get_attribute("data-class-code") or code.inner_text()
    expect(projector.locator("body")).to_contain_text(f"{box.partition('://')[2]}join")
    pupil.goto(f"{box}join/{code.lower()}")
    pupil.fill("input[name=name]", "Mia")
    pupil.press("input[name=name]", "Enter")
    pupil.wait_for_selector(".class-tablet main")
    expect(projector.locator("body")).to_contain_text("Mia")
    return True


def follows_an_invitation(guest, inviter, box):
    inviter.goto(f"{box}en/play/tictactoe#position=.........")
    inviter.click('.bx[data-ready] [data-do="invite"]')
    link = inviter.get_attribute("[data-invitation]", "data-invitation")
    assert link.startswith(f"{box}table/")
    guest.goto(link)
    expect(inviter.locator("dialog")).to_have_count(0)
    assert plays(inviter, "3")
    expect(guest.locator('[data-on="3"]')).to_have_count(1)
    return True


def test_behind_nginx_with_https(new_page, serve, tmp_path):
    nginx, secure, plain = program("nginx"), free_port(), free_port()
    key, certificate = tmp_path / "privkey.pem", tmp_path / "fullchain.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=classroom.test"]
    command = [program("openssl"), *request, "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    servers = [serve("--pupils", 0, base="/games/") for _ in range(2)]
    site = (
        from_manual("Behind an HTTPS proxy")
        .replace("listen 443 ssl;", f"listen 127.0.0.1:{secure} ssl; listen 127.0.0.1:{plain};")
        .replace("/etc/ssl/boxgames", str(tmp_path))
        .replace("8866;  # and any others", f"8866; server 127.0.0.1:{servers[1].port};")
        .replace(":8866;", f":{servers[0].port};")
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {scratch} {site} }}"
    )
    command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with Process(command, f"http://127.0.0.1:{plain}/games/"):
        page, sockets = new_page(ignore_https_errors=True), []
        page.on("websocket", lambda socket: sockets.append(socket.url))
        page.goto(f"https://classroom.test:{secure}/games/en/")
        page.click('a[href="/games/en/play/tictactoe"]')
        assert plays(page)
        assert [url[:4] for url in sockets] == ["wss:"]
        assert opens_a_lesson(page, f"https://classroom.test:{secure}/games/en/")
        teacher = new_page(ignore_https_errors=True)
        teacher.goto(f"https://classroom.test:{secure}/games/en/class")
        assert joins(page, teacher, f"https://classroom.test:{secure}/games/")
        assert all(cookie["secure"] for cookie in teacher.context.cookies())
        assert follows_an_invitation(page, teacher, f"https://classroom.test:{secure}/games/")
        page.goto("about:blank")
        until(lambda: not any(server.kernels() for server in servers))


def test_on_jupyterhub_with_two_users_under_a_prefix(new_page, tmp_path):
    hub, proxy = program("jupyterhub"), program("configurable-http-proxy")
    port = free_port()
    (tmp_path / "jupyterhub_config.py").write_text(
        from_manual("On JupyterHub")
        + from_manual("Live classes on JupyterHub").replace("8866", str(free_port()))
        + f"c.JupyterHub.bind_url = 'http://127.0.0.1:{port}/school/'\n"
        + f"c.JupyterHub.hub_bind_url = 'http://127.0.0.1:{free_port()}'\n"
        + f"c.ConfigurableHTTPProxy.api_url = 'http://127.0.0.1:{free_port()}'\n"
        + f"c.ConfigurableHTTPProxy.command = [{proxy!r}]\n"
        + f"c.SimpleLocalProcessSpawner.home_dir_template = {str(tmp_path / '{username}')!r}\n"
    )
    url = f"http://127.0.0.1:{port}/school/"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"CLASS_PASSWORD": "only for this test", "PATH": path}
    environment["BOXGAMES_PASSWORD"] = "only for its teachers"
    with Process([hub], url, cwd=tmp_path, env=environment, probe="hub/health"):
        until(lambda: fetch(f"{url}hub/health").status == 200)  # The proxy answers before the hub.
        pages = {"pupil1": new_page(), "pupil2": new_page()}
        for (name, page), spot in zip(pages.items(), "59", strict=True):
            page.goto(url)
            page.fill("[name=username]", name)
            page.fill("[name=password]", environment["CLASS_PASSWORD"])
            page.click("[type=submit]")
            page.click(f'a[href="/school/user/{name}/en/play/tictactoe"]', timeout=120_000)
            page.wait_for_selector(ACTIVE)
            expect(page.locator('[data-on="5"]')).to_have_count(0)
            assert plays(page, spot)
        page.click('[data-do="invite"]')
        expect(page.locator("dialog")).to_contain_text("your own server on a JupyterHub")
        assert opens_a_lesson(page, f"{url}user/pupil2/en/")
        assert page.goto(f"{url}user/pupil2/lab").status == 404
        assert page.goto(f"{url}user/pupil1/en/play/tictactoe").status in (403, 404)
        assert "/hub/login" in fetch(f"{url}user/pupil1/en/play/tictactoe").url

        teacher, service = new_page(), f"{url}services/boxgames/"
        until(lambda: fetch(f"{service}api/health").status == 200)
        teacher.goto(f"{service}en/class")
        teacher.fill("[name=password]", environment["BOXGAMES_PASSWORD"])
        teacher.press("[name=password]", "Enter")
        assert joins(pupil := new_page(), teacher, service)
        assert follows_an_invitation(pupil, teacher, service)


def test_beside_jupyterlab_as_on_binder(page, lab):
    program("jupyter-standaloneproxy")
    page.goto(f"{lab.url}lab?token={lab.TOKEN}&reset")
    expect(page.locator(".jp-LauncherCard", has_text="Boxgames").first).to_be_visible()
    page.goto(lab.url + "boxgames/", timeout=120_000)
    page.click('a[href="/boxgames/en/play/tictactoe"]')
    assert plays(page)


def test_in_webkit(server):
    """Safari's engine, driven by WebDriver's plain HTTP, as Playwright cannot drive Debian's."""
    command = [
        program("xvfb-run"),
        "-a",
        program("WebKitWebDriver"),
        f"--port={(port := free_port())}",
    ]
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")) or missing("MiniBrowser")

    def call(path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        reply = fetch(driver.url + path, data, method, Content_Type="application/json")
        assert reply.status == 200, reply.body
        return json.loads(reply.body)["value"]

    def find(selector):
        return until(lambda: call(f"{session}/elements", using="css selector", value=selector), 90)

    with Process(command, f"http://127.0.0.1:{port}/", probe="status") as driver:
        options = {
            "webkitgtk:browserOptions": {"binary": str(browsers[-1]), "args": ["--automation"]}
        }
        session = "session/" + call("session", capabilities={"alwaysMatch": options})["sessionId"]
        call(f"{session}/url", url=server.url + "en/play/solitaire")
        find(ACTIVE)
        for spot in ("d2", "d4"):
            [element] = find(f'.bx:not([data-asking]) [data-spot="{spot}"]')[0].values()
            call(f"{session}/element/{element}/click")
        find('[data-on="d4"]')
        call(f"{session}/refresh")
        assert find('.bx[data-ready] [data-on="d4"]')
        call(session, "DELETE")
