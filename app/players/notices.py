"""What happened to a player while they were not looking. Facts are stored, and worded for whoever reads them."""

from typing import Literal, NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select

from app.db.ids import new_id
from app.db.transaction import Transaction, select_fields
from app.languages import Translatable
from app.players.queries import find_players
from app.players.tables import notices
from klondike_engine.messages import Message
from klondike_engine.rules.presets import PRESETS

Kind = Literal[
    "renamed",
    "name_taken",
    "names_in_matches_dropped",
    "renamed_in_match",
    "removed_from_match",
    "arena_called_off",
    "removed_from_group",
    "match_renamed",
    "group_renamed",
    "result_hidden",
    "result_restored",
    "banned",
    "unbanned",
    "recovery_code_replaced",
    "review_open",
    "challenged",
]

MAX_NOTICES = 50
"""Past it, the oldest is dropped."""


class Notice(NamedTuple):
    id: str
    created_at: int
    kind: Kind
    name: str | None
    """The player's new name, or that of a match or group. None for a match that has none, or a group that is gone."""
    old_name: str | None
    contest_id: str | None

    @property
    def link(self) -> str | None:
        return {"review_open": f"/review?game={self.id}", "challenged": f"/match?id={self.id}"}.get(self.kind)


def notify(
    tx: Transaction,
    player_ids: list[str],
    kind: Kind,
    name: str | None = None,
    *,
    old_name: str | None = None,
    contest_id: str | None = None,
) -> None:
    """A house player, or someone who has been deleted, is told nothing."""
    told = [each.id for each in find_players(tx, player_ids).values() if not (each.deleted or each.house_level)]
    if not told:
        return
    latest = select(notices.c.player_id, func.max(notices.c.number)).group_by(notices.c.player_id)
    numbers = dict(tx.execute(latest.where(notices.c.player_id.in_(told))).all())
    places = [{"player_id": each, "number": numbers.get(each, 0) + 1} for each in told]
    rows = [Notice(new_id(), tx.now, kind, name, old_name, contest_id)._asdict() | place for place in places]
    tx.execute(insert(notices), rows)
    too_old = notices.c.player_id == bindparam("player_id"), notices.c.number <= bindparam("number") - MAX_NOTICES
    tx.execute(delete(notices).where(*too_old), places)


def list_notices(tx: Transaction, player_id: str) -> list[Notice]:
    """Newest first."""
    query = select_fields(notices, Notice._fields).where(notices.c.player_id == player_id)
    return tx.all(Notice, query.order_by(notices.c.number.desc(), notices.c.id))


def dismiss(tx: Transaction, player_id: str, notice_id: str) -> bool:
    """Whether there was such a notice."""
    return tx.execute(delete(notices).filter_by(player_id=player_id, id=notice_id)).rowcount == 1


def in_words(notice: Notice) -> Message:
    name, old = (text.message if isinstance(text, Translatable) else text for text in (notice.name, notice.old_name))
    match notice.kind:
        case "renamed":
            return Message("A moderator changed your name from “{old}” to “{name}”.", old=old, name=name)
        case "name_taken":
            return Message("An account has taken the name “{old}”, so you are now “{name}”.", old=old, name=name)
        case "names_in_matches_dropped":
            return Message("A moderator removed the names that you used in matches.")
        case "renamed_in_match":
            return Message("A host changed your name in their match from “{old}” to “{name}”.", old=old, name=name)
        case "removed_from_match" if name is None:
            return Message("The host removed you from a race or match.")
        case "removed_from_match":
            return Message("The host removed you from “{name}”.", name=name)
        case "arena_called_off":
            return Message("An arena that you had joined was called off, because the site was down at its start.")
        case "removed_from_group" if name is None:
            return Message("The owner deleted the group “{name}”.", name=old)
        case "removed_from_group":
            return Message("The owner removed you from the group “{name}”.", name=name)
        case "match_renamed":
            return Message("A moderator changed the name of your match to “{name}”.", name=name)
        case "group_renamed":
            return Message("A moderator changed the name of your group to “{name}”.", name=name)
        case "result_hidden":
            return Message("A moderator hid a result of yours, so it is not ranked: {deal}.", deal=_deal(notice))
        case "result_restored":
            return Message("A result of yours is no longer hidden: {deal}.", deal=_deal(notice))
        case "banned":
            return Message("A moderator banned you. You can still download or delete your data on your account page.")
        case "unbanned":
            return Message("The ban on you was lifted.")
        case "challenged":
            return Message("“{name}” has challenged you to a deal.", name=name)
        case "recovery_code_replaced":
            return Message(
                "A moderator replaced your recovery code. If you did not ask for that, renew it on your account page."
            )
        case "review_open":
            return Message("Your review is ready: {deal}.", deal=_deal(notice))


def _deal(notice: Notice) -> Message:
    date, _, rules = (notice.contest_id or "").partition("/")
    if rules in PRESETS:
        return Message("the daily of {date} ({game})", date=date, game=PRESETS[rules].name)
    return Message("a deal of “{name}”", name=notice.name) if notice.name else Message("a deal of a race or match")
