import re

import pytest

from boxgames_core.site import Site, notebook_index


def links(site, path):
    return set(re.findall('href="([^"]*)"', site.get(path).body.decode()))


@pytest.mark.parametrize("page", ["de", "de/teachers"])
def test_only_a_server_offers_classes(page):
    wanted = {f"/box/de/class/{book.name}" for book in notebook_index.lessons("de")}
    wanted |= {"/box/de/class", "/box/de/classes", "/box/de/class-data"}
    assert wanted <= links(Site("/box/"), page)
    assert not [link for link in links(Site(None), page) if re.search("class|join", link)]
    assert Site(None).get("de/class-data") is None


@pytest.mark.parametrize(("language", "days", "words"), [("en", 1, "1 day "), ("de", 7, "7 Tage ")])
def test_a_school_is_told_the_servers_own_time(language, days, words):
    assert words in Site(keep_days=days).get(f"{language}/class-data").body.decode()
