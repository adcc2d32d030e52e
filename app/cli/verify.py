"""`klondike verify`."""

import argparse
import re
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from app.cli.base import CommandError, Commands, iso_date
from app.dailies.days import DAILY_RULES

if TYPE_CHECKING:
    from klondike_client import Client


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "verify",
        help="check a server's closed daily, or a match: its commitment, every game and the boards",
        description="Exits with 0 if all agrees, and with 1 if anything differs or could not be checked.",
    )
    parser.add_argument("url", metavar="URL", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument(
        "date", metavar="DATE", type=_date_or_match, help="a daily's YYYY-MM-DD, or the id of a match or an arena"
    )
    parser.add_argument("--rules", choices=DAILY_RULES, help="check only this daily (default: both)")
    parser.add_argument(
        "--commitment", metavar="HEX", help="the commitment that you noted beforehand; for a daily, give --rules"
    )
    parser.set_defaults(run=run)


def _date_or_match(text: str) -> date | str:
    return text.lower() if re.fullmatch("[a-z2-7]{16}|arena[0-9]{12}", text.lower()) else iso_date(text)


def run(options: argparse.Namespace) -> int:
    import httpx

    from klondike_client import Client, KlondikeError

    if options.commitment and not options.rules and isinstance(options.date, date):
        raise CommandError("Each daily has its own commitment, so --commitment needs --rules.")
    url = options.url if "://" in options.url else f"http://{options.url}"
    try:
        with Client(url, retries=3) as client:
            if not (no_undo := _has_no_undo_boards(url)):
                print("This server keeps no boards of games without undo.")
            if isinstance(options.date, str):
                return 0 if _verify_match(client, options, no_undo) else 1
            chosen = [rules for rules in DAILY_RULES if options.rules in (None, rules)]
            checked = [_verify(client, options, rules, no_undo) for rules in chosen]
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CommandError(f"Cannot reach {url}: {error}") from None
    except KlondikeError as error:
        raise CommandError(f"{url} refused: {error.detail!r}") from None
    except (KeyError, TypeError) as error:
        raise CommandError(f"{url} does not answer as a Klondike server does ({error!r}).") from None
    if all(agrees is None for agrees in checked):
        raise CommandError(f"{url} has no daily for {options.date}.")
    return 1 if False in checked else 0


def _has_no_undo_boards(url: str) -> bool:
    """A server without them ignores the filter, which would look like cheating. So go by how it describes itself."""
    import httpx

    reply = httpx.get(f"{url.rstrip('/')}/openapi.json", timeout=30)
    if reply.is_server_error:
        reply.raise_for_status()
    with suppress(ValueError, LookupError, TypeError):
        board = reply.json()["paths"]["/api/v1/dailies/{date}/{rules}/leaderboard"]["get"]
        return any(parameter["name"] == "undos" for parameter in board["parameters"])
    return True


def _verify(client: "Client", options: argparse.Namespace, rules: str, no_undo: bool) -> bool | None:
    """Whether all agrees; None if the server has no such daily."""
    from app.cli.verifier import check_daily
    from klondike_client import KlondikeError

    title = f"{options.date} {rules}"
    try:
        daily = client.daily(str(options.date), rules)
    except KlondikeError as error:
        if error.code != "not_found":
            raise
        print(f"{title}: the server has no such daily.")
        return None
    if daily["seed"] is None:
        raise CommandError(f"The daily of {options.date} cannot be checked until it closes, at {daily['closes_at']!r}.")
    asked_for = daily | {"date": str(options.date), "rules": rules}
    games, differences = check_daily(client, asked_for, daily["seed"], no_undo)
    if options.commitment and options.commitment.strip().lower() != daily["commitment"]:
        differences.insert(0, "The commitment is not the one that you noted.")
    return _report(title, games, differences)


def _verify_match(client: "Client", options: argparse.Namespace, no_undo: bool) -> bool:
    from app.cli.verifier import check_match

    if options.rules:
        raise CommandError("--rules chooses a daily. A match is checked whole.")
    match = client.match(options.date)
    closed = [deal for deal in match["deals"] if deal["status"] == "finished"]
    if not closed:
        raise CommandError("No deal of this match has closed yet, so there is nothing to check.")
    games, differences = check_match(client, match, no_undo)
    if options.commitment and options.commitment.strip().lower() not in [deal["commitment"] for deal in closed]:
        differences.insert(0, "No closed deal has the commitment that you noted.")
    return _report(f"{len(closed)} of {len(match['deals'])} deals", games, differences)


def _report(title: str, games: int, differences: list[str]) -> bool:
    verdict = "DIFFERENCES FOUND" if differences else "the commitment, the games and the boards all agree"
    print(f"{title}: {games} game{'' if games == 1 else 's'} replayed; {verdict}.")
    for difference in differences:
        print(f"  {difference}")
    return not differences
