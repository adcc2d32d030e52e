"""What a moderator can do. The page and the command both call `act`, which also writes the audit log."""

from typing import NamedTuple

from app.contests import service as contests
from app.contests.flags import set_flag_state
from app.contests.listing import finish_relisting, relist_player
from app.contests.queries import find_result
from app.contests.rows import FlagState, Result
from app.db.database import Database
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from app.matches.arena_results import reopen_places
from app.matches.queries import name_of_match, names_in_matches, read_match
from app.matches.service import forget_names, leave_matches, lock_matches_of
from app.moderation import audit, reports
from app.moderation.players import get_moderated
from app.moderation.schemas import Action, Source
from app.players.names import parse_name
from app.players.notices import Kind, notify
from app.players.queries import Player
from app.players.resets import void_reset
from app.players.service import change_player, lock_player, replace_names
from app.players.tokens import revoke_device_links
from klondike_engine.messages import Message


class Order(NamedTuple):
    action: Action
    player_id: str
    contest_id: str | None = None
    name: str | None = None
    last_report_id: str | None = None
    undoes: int | None = None
    source: Source = "command"
    """Who gave it, if no moderator did."""


async def act(database: Database, moderator_id: str | None, order: Order) -> None:
    """Returns once the boards have followed. A command has no moderator."""
    await database.write(_carry_out, moderator_id, order)
    await finish_relisting(database, order.player_id)


async def undo(database: Database, moderator_id: str | None, number: int) -> None:
    await finish_relisting(database, await database.write(_undo, moderator_id, number))


def contest_of_deal(tx: Transaction, match_id: str, number: int) -> str:
    match = read_match(tx, match_id)
    return match.contest_id(match.deal(number).number)


def _undo(tx: Transaction, moderator_id: str | None, number: int) -> str:
    audit.lock(tx)
    done = audit.get_action(tx, number)
    if not done.can_undo or done.player is None:
        raise ConflictError("cannot_undo", Message("That cannot be undone, since something has changed after it."))
    reverse = Order(audit.OPPOSITES[done.action], done.player.id, done.contest, done.old_name, undoes=number)
    _carry_out(tx, moderator_id, reverse)
    return done.player.id


def _carry_out(tx: Transaction, moderator_id: str | None, order: Order) -> None:
    """An order that changes nothing is not logged, so giving one twice is harmless."""
    audit.lock(tx)
    lock_player(tx, order.player_id)
    player, number = get_moderated(tx, order.player_id), audit.next_number(tx)
    if moderator_id and order.action in ("ban", "rename") and (player.moderator or player.house_level):
        message = Message("Only the operator can ban or rename a moderator or a house player.")
        raise ForbiddenError("protected_player", message)
    contest_id, names = None, None
    match order.action:
        case "hide" | "restore":
            contest_id, changed = order.contest_id, _set_hidden(tx, _result(tx, order), order.action == "hide")
        case "close_flag" | "reopen_flag":
            state: FlagState = "closed" if order.action == "close_flag" else "open"
            contest_id, changed = order.contest_id, _set_flag(tx, _result(tx, order), state)
        case "rename":
            names = player.name, _new_name(order)
            changed = _rename(tx, player, names[1])
        case "ban" | "unban":
            changed = _set_banned(tx, player, order.action == "ban")
        case "grant" | "revoke":
            changed = _set_moderator(tx, player, order.action == "grant")
        case "close_reports":
            changed = reports.close_reports(tx, player.id, number, order.last_report_id)
        case "reopen_reports":
            reports.reopen_reports(tx, player.id, order.undoes)
            changed = True
    if changed:
        entry = audit.Entry(number, order.action, moderator_id, player.id, contest_id, order.undoes, order.source)
        audit.record(tx, entry, names)


def _result(tx: Transaction, order: Order) -> Result:
    if order.contest_id is None:
        raise InvalidError("invalid_request", Message("Say which contest the result is in."))
    if (result := find_result(tx, order.contest_id, order.player_id)) is None:
        message = Message("There is no such result: this player has not finished the deal {id}.", id=order.contest_id)
        raise NotFoundError(message)
    return result


def _new_name(order: Order) -> str:
    """An undo brings back the old name exactly, even one that today's rules would refuse."""
    return order.name if order.undoes and order.name else parse_name(order.name or "")


def _set_hidden(tx: Transaction, result: Result, hidden: bool) -> bool:
    reopen_places(tx, result.player_id, result.contest_id.partition("/")[0])
    if changed := result.hidden != hidden and contests.set_hidden(tx, result.contest_id, result.player_id, hidden):
        kind: Kind = "result_hidden" if hidden else "result_restored"
        name = name_of_match(tx, result.contest_id.partition("/")[0])
        notify(tx, [result.player_id], kind, name, contest_id=result.contest_id)
    return changed


def _set_flag(tx: Transaction, result: Result, state: FlagState) -> bool:
    if changed := result.flag_state not in (None, state):
        set_flag_state(tx, result, state)
    return changed


def _rename(tx: Transaction, player: Player, name: str) -> bool:
    others = names_in_matches(tx, player.id)
    if changed := name != player.name or bool(others):
        lock_matches_of(tx, player.id)
        forget_names(tx, player.id)
        replace_names(tx, player, name, others)
    return changed


def _set_banned(tx: Transaction, player: Player, banned: bool) -> bool:
    if player.banned == banned:
        return False
    lock_matches_of(tx, player.id)
    reopen_places(tx, player.id)
    if banned:  # or a deal would wait for someone who can no longer finish it
        leave_matches(tx, lock_matches_of(tx, player.id, unfinished=True), player.id)
    revoke_device_links(tx, player.id)
    change_player(tx, player.id, {"banned": banned, "check_at": None})
    relist_player(tx, player.id)
    notify(tx, [player.id], "banned" if banned else "unbanned")
    return True


def _set_moderator(tx: Transaction, player: Player, moderator: bool) -> bool:
    if moderator and (player.guest or player.house_level):
        raise ForbiddenError("account_required", Message("Only a player with an account can be a moderator."))
    if moderator:
        void_reset(tx, player.id)
    return change_player(tx, player.id, {"moderator": moderator}, moderator=not moderator)
