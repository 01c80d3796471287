"""What the arena found, as figures, as text and as a table in a notebook."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.players.bot_game import Fault, Score, seating
from boxgames_core.players.intervals import Interval
from boxgames_core.records.record import Record
from boxgames_core.text import Text, number


@dataclass(frozen=True, repr=False)
class Report:
    """Each tuple has one entry for each bot, in the order in which the arena got them."""

    names: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    """How many games each bot won."""
    draws: int
    """How many games had no single winner, so that wins and draws add up to `games`."""
    intervals: tuple[Interval, ...]
    """The 95 % interval for each bot's chance to win a game, from 0 to 1."""
    points: tuple[float, ...]
    """Points won less points lost, per game."""
    point_intervals: tuple[Interval, ...]
    losses: tuple[tuple[Record, ...], ...]
    """The first games that each bot lost. `play(report.losses[0][0])` shows one on a board."""
    forfeits: tuple[int, ...]
    faults: tuple[Fault, ...]
    """The first fault of each bot that forfeited a game."""
    seed: int
    language: str = "en"
    unfinished: int = 0
    """How many of the draws are games that were stopped because they went on and on."""
    played: tuple[Score, ...] = field(default=(), compare=False)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each game, for pandas or csv. docs/bots.md lists the columns."""
        names, rows = dict[int | None, str](enumerate(self.names)), []
        for game, score in enumerate(self.played):
            order = seating(len(names), game)
            rows.append(
                {
                    "game": game,
                    **{f"bot_{seat}": names[bot] for seat, bot in enumerate(order)},
                    "starter": names.get(score.starter),
                    "winner": names[score.won.index(True)] if any(score.won) else None,
                    **{f"points_{seat}": score.points[bot] for seat, bot in enumerate(order)},
                    "moves": score.moves,
                    "forfeit": names.get(score.culprit),
                    "unfinished": score.unfinished,
                }
            )
        return rows

    def explain(self, language: str | None = None) -> str:
        """The report as plain text."""
        language = language or self.language
        table = aligned([self._headings(language), *self._rows(language)])
        faults = [fault.explain(language) for fault in self.faults]
        return "\n".join([table, "", *self._findings(language), *faults])

    def __repr__(self) -> str:
        return self.explain()

    def _headings(self, language: str) -> list[str]:
        within = Text("arena.interval")
        headings = Text("arena.bot"), Text("arena.wins"), Text("arena.share"), within
        return [heading.say(language) for heading in (*headings, Text("arena.points"), within)]

    def _rows(self, language: str) -> Iterator[list[str]]:
        for bot, name in enumerate(self.names):
            yield [
                name,
                number(self.wins[bot], language),
                number(self.wins[bot] / self.games, language, ".1%"),
                between(self.intervals[bot], language, ".1%"),
                number(self.points[bot], language, "+z.2f"),
                between(self.point_intervals[bot], language, "+z.2f"),
            ]

    def _findings(self, language: str) -> list[str]:
        findings = [Text("arena.played", count=self.games, seed=str(self.seed))]
        if self.draws and len(self.names) > 1:
            findings.append(Text("arena.draws", count=self.draws))
        if self.unfinished:
            findings.append(Text("arena.unfinished", count=self.unfinished, limit=MAX_MOVES))
        if len(self.names) > 2 and any(self.forfeits):
            findings.append(Text("arena.spoilt"))
        elif len(self.names) > 1:
            findings.append(self._verdict())
        for name, count in zip(self.names, self.forfeits, strict=True):
            if count:
                findings.append(Text("arena.forfeits", bot=name, count=count))
        return [finding.say(language) for finding in findings]

    def _verdict(self) -> Text:
        first, second, *_ = sorted(range(len(self.names)), key=lambda bot: -self.wins[bot])
        if self.intervals[first].low > self.intervals[second].high:
            return Text("arena.clear", bot=self.names[first])
        return Text("arena.unclear", first=self.names[first], second=self.names[second])

    def _repr_html_(self) -> str:
        language = self.language
        head = html_cells(self._headings(language), 0, heading=True)
        rows = [[*head[:3], "<td></td>", *head[3:]]]
        for bot, row in enumerate(self._rows(language)):
            cells, bar = html_cells(row, 0), _bar(self.wins[bot] / self.games, self.intervals[bot])
            rows.append([*cells[:3], f"<td>{bar}</td>", *cells[3:]])
        faults = [fault.explain(language) for fault in self.faults]
        return html_report(rows, self._findings(language), faults, language)


def between(interval: Interval, language: str, spec: str) -> str:
    low, high = (number(end, language, spec) for end in interval)
    return Text("arena.between", low=low, high=high).say(language)


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> str:
    """A table in plain text, with names in the column `left` and figures in the others."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column == left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )


def html_cells(row: Sequence[str], left: int, *, heading: bool = False) -> list[str]:
    """The cells of one row, with a name in the column `left` and figures in the others."""

    def cell(column: int, text: str) -> str:
        tag = "th" if heading or column == left else "td"
        side = "left" if column == left else "right"
        style = f"text-align:{side};white-space:nowrap;padding:.3em .6em"
        return f'<{tag} style="{style}">{escape(text)}</{tag}>'

    return [cell(column, text) for column, text in enumerate(row)]


def html_report(
    rows: Sequence[Sequence[str]], findings: Sequence[str], faults: Sequence[str], language: str
) -> str:
    """A table of cells, the headings first, with its findings and the bots' faults below it."""
    top, *body = (f"<tr>{''.join(row)}</tr>" for row in rows)
    warnings = "".join(
        '<p style="white-space:pre-wrap;overflow-wrap:anywhere;padding-left:.7em;'
        f'border-left:4px solid #d55e00">{escape(fault)}</p>'
        for fault in faults
    )
    return (
        f'<div lang="{language}"><div style="overflow-x:auto">'
        '<table style="font-size:1em;font-variant-numeric:tabular-nums;margin-left:0;'
        f'table-layout:auto"><thead>{top}</thead><tbody>{"".join(body)}</tbody></table></div>'
        f"<p>{escape(' '.join(findings))}</p>{warnings}</div>"
    )


def _bar(share: float, interval: Interval) -> str:
    """The share as a bar, with the interval as a whisker across its end."""
    low, high = interval
    return (
        '<div aria-hidden="true" style="position:relative;width:10em;height:1.1em;'
        'background:rgba(128,128,128,.18)">'
        f'<div style="width:{share:.1%};height:100%;background:#56b4e9"></div>'
        f'<div style="position:absolute;top:20%;height:60%;left:{low:.1%};width:{high - low:.1%};'
        "box-sizing:border-box;border:solid;border-width:0 2px;"
        'background:linear-gradient(currentColor,currentColor) center/100% 2px no-repeat">'
        "</div></div>"
    )
