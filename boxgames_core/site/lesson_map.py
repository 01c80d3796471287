"""The map on the teachers' page: every lesson by subject and age, with what it needs first."""

from collections.abc import Iterator, Sequence

from boxgames_core.scene.markup import Child, Markup, tag
from boxgames_core.site.frame import Frame
from boxgames_core.site.notebook_index import Ages, Notebook
from boxgames_core.text import Text

_SCALE = range(7, 20)
"""The years that an age bar spans. The last stands for all who are older."""


def ages_text(ages: Ages) -> Text:
    if ages.oldest is None:
        return Text("site.ages.from", youngest=ages.youngest)
    return Text("site.ages", youngest=ages.youngest, oldest=ages.oldest)


def lesson_map(frame: Frame, books: Sequence[Notebook]) -> Markup | None:
    """A lesson whose metadata names no ages is left out."""
    by_age = sorted((book for book in books if book.ages), key=_years)
    if not by_age:
        return None
    has_standards = any(book.common_core for book in by_age)
    columns = ["lesson", "ages", "topics", "needs", *["common_core"] * has_standards]
    headings = [frame.say(Text(f"site.map.{column}")) for column in columns]
    titles = {book.name: book.title for book in books}

    def rows(subject: str) -> Iterator[Markup]:
        if subject:
            yield tag("tr", tag("th", subject, scope="rowgroup", colspan=len(columns)))
        for book in by_age:
            if book.subject == subject:
                cells = zip(columns[1:], headings[1:], _cells(frame, book, titles), strict=False)
                yield tag(
                    "tr",
                    tag("th", tag("a", book.title, href=f"#{book.name}"), scope="row"),
                    (tag("td", cell, class_=kind, data_heading=name) for kind, name, cell in cells),
                )

    return tag(
        "section",
        tag("h2", frame.say(Text("site.map"))),
        tag(
            "table",
            tag("thead", tag("tr", (tag("th", name, scope="col") for name in headings))),
            (tag("tbody", rows(each)) for each in dict.fromkeys(book.subject for book in by_age)),
        ),
        class_="card map",
    )


def _years(book: Notebook) -> tuple[int, int]:
    assert book.ages
    return book.ages.youngest, book.ages.oldest or max(book.ages.youngest, _SCALE[-1])


def _cells(frame: Frame, book: Notebook, titles: dict[str, str]) -> list[Child]:
    assert book.ages
    first, last = _years(book)
    years = (tag("i", class_="on" if first <= year <= last else None) for year in _SCALE)
    earlier = [
        tag("a", frame.say(Text("site.map.after", lesson=titles[name])), href=f"#{name}")
        for name in book.after
        if name in titles
    ]
    return [
        [frame.say(ages_text(book.ages)), tag("span", years, aria_hidden="true")],
        book.topics,
        [book.needs, earlier],
        ", ".join(book.common_core),
    ]
