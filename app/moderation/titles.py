"""Changing the name of a match or a group. Its host or owner is told, and cannot change it again."""

from app.db.transaction import Transaction
from app.groups.service import fix_group_name
from app.matches.hosting import fix_match_name
from app.moderation import audit
from app.players.notices import notify


def rename_match(tx: Transaction, moderator_id: str, match_id: str, name: str) -> None:
    audit.lock(tx)
    if (match := fix_match_name(tx, match_id, name)) is not None:
        audit.record_next(tx, "rename_match", moderator_id, match.host_id, match_id)
        if match.host_id is not None:
            notify(tx, [match.host_id], "match_renamed", name)


def rename_group(tx: Transaction, moderator_id: str, group_id: str, name: str) -> None:
    audit.lock(tx)
    if (owner_id := fix_group_name(tx, group_id, name)) is not None:
        audit.record_next(tx, "rename_group", moderator_id, owner_id, group_id)
        notify(tx, [owner_id], "group_renamed", name)
