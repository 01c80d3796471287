"""A tournament in the teacher's own view: with names, and with what went wrong."""

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens.tournament.controls import Controls
from boxgames_core.classroom.screens.tournament.parts import in_halves
from boxgames_core.classroom.tournament import tournament
from boxgames_core.classroom.tournament.schedule import Pairing, Player
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text


def desk_part(room: Classroom, block: Block, base: str) -> Markup:
    cup = tournament.of(room, block)
    parts, schedule = Controls(cup, _names(cup)), cup.schedule
    settings = parts.settings()
    if schedule.round:
        settings = parts.folded("settings", parts.say("settings"), settings)
    games = tag("ul", (_game(parts, pairing) for pairing in parts.on_show()), class_="cup-list")
    return tag(
        "section",
        tag("h3", parts.stage()),
        tag("div", parts.leading(base), class_="cup-choice"),
        None if schedule.is_over else settings,
        parts.luck() if schedule.is_over else games if schedule.round else parts.rules(),
        tag("h3", parts.say("standings" if schedule.round else "players")),
        parts.standings(cup.standings()),
        class_="card cup cup-desk",
    )


def _names(cup: Tournament) -> dict[Player, str]:
    """With what the projector has in their place."""
    names, language = cup.names(), cup.room.plan.language
    for who, number in () if cup.shows_names else cup.names(are_hidden=True).items():
        if number != names[who]:
            names[who] = Text("cup.numbered", name=names[who], number=number).say(language)
    return names


def _game(parts: Controls, pairing: Pairing) -> Markup:
    cup, players = parts.cup, pairing.players
    away = [parts.names[who] for who in players if pairing.is_live and not cup.is_here(who)]
    remarks = parts.ending(pairing), pairing.cause, parts.say("away", names=away) if away else ""
    score = " : ".join(in_halves(pairing.points(who)) for who in players) if pairing.counts else ""
    return tag(
        "li",
        tag("span", " – ".join(parts.names[who] for who in players)),
        tag("b", score) if score else None,
        parts.asking("stop", "judging.how", game=pairing.number) if pairing.is_live else None,
        tag("small", " · ".join(filter(None, remarks))) if any(remarks) else None,
        data_key=pairing.number,
    )
