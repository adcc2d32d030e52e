"""`klondike moderate`. It works on the database, while the server runs or not."""

import argparse
from datetime import date
from hashlib import sha256
from typing import TYPE_CHECKING

from app.cli.base import CommandError, Commands, iso_date
from app.cli.database import add_database_option, run_on_database
from app.dailies.days import DAILY_RULES

if TYPE_CHECKING:
    from app.db.database import Database
    from app.moderation.schemas import Evidence

_ACTIONS = {
    "flags": "list ranked results that were faster than a hand can move, or look scouted",
    "hide": "take a result off the boards and the standings",
    "restore": "put a hidden result back",
    "hide-in-match": "take a result off a match's board and standings",
    "restore-in-match": "put a hidden result of a match back",
    "rename": "give a player another name",
    "ban": "stop a player from playing, and take all their results off the boards",
    "unban": "lift a ban, and put the results back",
    "reset": "give an account a new recovery code, and print it last",
    "delete": "delete a player, with all their games and results",
    "remove-idle": "list the players who have been idle since a date, or delete those of that list",
    "grant": "let an account moderate at /admin",
    "revoke": "take that right away",
}
_DONE = {
    "hide": "The result of {who} in {contest} is hidden.",
    "restore": "The result of {who} in {contest} is restored.",
    "rename": "{who} is now called {name}.",
    "ban": "{who} is banned.",
    "unban": "{who} is no longer banned.",
    "grant": "{who} is a moderator.",
    "revoke": "{who} is not a moderator.",
}


def register(commands: Commands) -> None:
    moderate = commands.add_parser("moderate", help="act on results and players, or name moderators")
    actions = moderate.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    for action, summary in _ACTIONS.items():
        parser = actions.add_parser(action, help=summary, description=summary)
        if action == "flags":
            parser.add_argument("--since", type=iso_date, default=date.min, metavar="DATE", help="leave out older ones")
        elif action == "remove-idle":
            parser.add_argument("since", metavar="DATE", type=iso_date, help="in UTC")
            parser.add_argument("--confirm", metavar="PREVIEW", help="delete them: give the word that ends the list")
        else:
            parser.add_argument("player", metavar="PLAYER", help="an id, or a name that only one player has")
        if action in ("hide", "restore"):
            parser.add_argument("date", metavar="DATE", type=iso_date, help="of the daily")
            parser.add_argument("rules", metavar="RULES", choices=DAILY_RULES, help=" or ".join(DAILY_RULES))
        if action.endswith("-in-match"):
            parser.add_argument("match", metavar="MATCH", help="the id of the match or race")
            parser.add_argument("deal", metavar="DEAL", type=int, help="its number, from 1")
        if action == "rename":
            parser.add_argument("name", metavar="NAME")
        add_database_option(parser)
    moderate.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    special = {"flags": _list_flags, "reset": _reset, "delete": _delete, "remove-idle": _remove_idle}
    return run_on_database(special.get(options.action, _act), options)


async def _list_flags(database: "Database", options: argparse.Namespace) -> str:
    from app.moderation.results import list_flags

    line = "{:17}  {:16}  {:>5}  {:>5}  {:>7}  {:6}  {:30}  {}".format
    lines = []
    for result in await database.read(list_flags, options.since):
        player, deal, seconds = result.player, result.contest.replace("/", "  "), f"{result.elapsed_ms / 1000:.1f}"
        state = "banned" if player.banned else "hidden" if result.hidden else "listed"
        why = ", ".join(map(_in_words, result.evidence))
        lines.append(line(deal, player.id, result.cards, result.moves, seconds, state, why, player.name))
    header = line("DATE        RULES", "PLAYER", "CARDS", "MOVES", "SECONDS", "STATE", "WHY", "NAME")
    return "\n".join([header, *lines]) if lines else "No result is flagged."


def _in_words(evidence: "Evidence") -> str:
    """The other player is left to the page, so that a search of this list for an id finds only who was flagged."""
    return {
        "too_fast": "too fast",
        "solver_line": f"solver's line ({evidence.moves} of {evidence.out_of})",
        "par": f"par or better ({evidence.out_of})",
        "repeat": f"repeats a game ({evidence.moves} of {evidence.out_of})",
    }[evidence.kind]


async def _act(database: "Database", options: argparse.Namespace) -> str:
    from app.dailies.days import Day
    from app.moderation import service
    from app.moderation.players import identify
    from app.players.queries import get_player
    from app.players.resets import read_reset

    player, action = await database.read(identify, options.player), options.action.removesuffix("-in-match")
    contest = Day(options.date, options.rules).contest_id if "date" in options else None
    if "match" in options:
        contest = await database.read(service.contest_of_deal, options.match, options.deal)
    reset_at, used = await database.read(read_reset, player.id)
    await service.act(database, None, service.Order(action, player.id, contest, getattr(options, "name", None)))
    name = (await database.read(get_player, player.id)).name
    done = _DONE[action].format(who=f"{player.name} ({player.id})", contest=contest, name=name)
    if action != "grant" or reset_at is None:
        return done
    voided = "password, tokens and recovery code no longer work" if used else "recovery code no longer works"
    return f"{done}\nA moderator once reset this account, so its {voided}.\n{await _reset(database, options)}"


async def _reset(database: "Database", options: argparse.Namespace) -> str:
    from app.accounts import helping
    from app.moderation.players import identify

    player = await database.read(identify, options.player)
    code = await database.write(helping.reset, None, player.id)
    return f"{player.name} ({player.id}) can set a new password at /account, with this recovery code:\n{code}"


async def _delete(database: "Database", options: argparse.Namespace) -> str:
    from app.accounts import helping
    from app.accounts.deletion import Deleter
    from app.moderation.players import identify

    player = await database.read(identify, options.player)
    await database.write(helping.delete, None, player.id)
    await Deleter(database).finish(player.id)
    return f"{player.name} ({player.id}) is deleted."


async def _remove_idle(database: "Database", options: argparse.Namespace) -> str:
    from app.accounts import helping
    from app.accounts.deletion import Deleter
    from app.players.visits import DAYS_TO_COME_BACK

    found = await database.read(helping.find_idle, options.since, None)
    doubt = (
        f"Left out: {found.in_doubt}, who may have visited before the upgrade, when visits were not noted. "
        f"They have {DAYS_TO_COME_BACK} days from then to come back."
    )
    if not (idle := found.items):
        return doubt if found.in_doubt else f"Nobody has been idle since {options.since}."
    ids = [player.id for player in idle]
    preview = sha256(" ".join(sorted(ids)).encode()).hexdigest()[:8]
    if options.confirm is None:
        line = "{:16}  {:11}  {:7}  {}".format
        lines = [line(each.id, each.active_at[:10], "guest" if each.guest else "account", each.name) for each in idle]
        lines += [doubt] if found.in_doubt else []
        advice = f"Nothing is deleted yet. To delete these {len(ids)} for good, add: --confirm {preview}"
        return "\n".join([line("PLAYER", "LAST ACTIVE", "KIND", "NAME"), *lines, advice])
    if options.confirm != preview:
        raise CommandError("The idle players are not those of that preview. Run it again without --confirm.")
    removed = await helping.remove_idle(database, None, options.since, ids)
    await Deleter(database).resume()
    return f"Players deleted: {removed}."
