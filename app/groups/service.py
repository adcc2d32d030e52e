"""Groups and their members. To anyone who is not a member, a group does not exist."""

from collections.abc import Collection

from sqlalchemy import Select, delete, func, insert, select, update

from app.db.ids import new_id
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError, NotFoundError
from app.groups.schemas import GroupSummary, GroupView, InviteView
from app.groups.tables import groups, members
from app.players.names import NAME_FIXED
from app.players.notices import notify
from app.players.queries import find_players
from app.players.schemas import PlayerBadge
from app.players.service import lock_player
from klondike_engine.messages import Message

MAX_MEMBERS = 500
MAX_GROUPS = 50

_SIZE = select(func.count()).where(members.c.group_id == groups.c.id).correlate(groups).scalar_subquery().label("size")
_NO_SUCH_GROUP = Message("There is no such group.")
_BAD_INVITE = Message("There is no such invitation. Its link may have been renewed.")


def list_groups(tx: Transaction, player_id: str) -> list[GroupSummary]:
    theirs = groups.c.id.in_(select(members.c.group_id).filter_by(player_id=player_id))
    query = select(groups.c.id, groups.c.name, groups.c.owner_id, _SIZE).where(theirs).order_by(groups.c.created_at)
    return tx.all(GroupSummary, query)


def fellow_members(player_id: str) -> Select[str]:
    """The others in the player's groups."""
    theirs = select(members.c.group_id).filter_by(player_id=player_id).correlate(None)
    return select(members.c.player_id).where(members.c.group_id.in_(theirs), members.c.player_id != player_id)


def joining_times(tx: Transaction, player_id: str) -> dict[str, int]:
    """By group."""
    return {row.group_id: row.joined_at for row in tx.execute(select(members).filter_by(player_id=player_id))}


def get_group(tx: Transaction, group_id: str, player_id: str, *, lock: bool = False) -> GroupView:
    query = select(groups).filter_by(id=group_id)
    group = tx.execute(query.with_for_update() if lock else query).first()
    in_group = select(members.c.player_id).filter_by(group_id=group_id)
    ids = tx.scalars(in_group.order_by(members.c.joined_at, members.c.player_id)).all()
    if group is None or player_id not in ids:
        raise NotFoundError(_NO_SUCH_GROUP)
    players = find_players(tx, ids)
    found = [PlayerBadge.of(players[member]) for member in ids if member in players]
    return GroupView(**group._mapping, size=len(found), members=found)


def _require_owner(group: GroupView, player_id: str) -> None:
    if group.owner_id != player_id:
        raise ForbiddenError("not_owner", Message("Only the group's owner can do that."))


def create_group(tx: Transaction, name: str, owner_id: str) -> GroupView:
    lock_player(tx, owner_id)
    invite = new_id()
    tx.execute(
        insert(groups), {"id": new_id(), "name": name, "owner_id": owner_id, "invite": invite, "created_at": tx.now}
    )
    return accept_invite(tx, invite, owner_id)


def change_group(tx: Transaction, /, group_id: str, player_id: str, **values: str) -> GroupView:
    _require_owner(group := get_group(tx, group_id, player_id, lock=True), player_id)
    if values.get("name", group.name) != group.name and tx.scalar(select(groups.c.name_fixed).filter_by(id=group_id)):
        raise ForbiddenError("name_fixed", NAME_FIXED)
    tx.execute(update(groups).filter_by(id=group_id), values)
    return get_group(tx, group_id, player_id)


def fix_group_name(tx: Transaction, group_id: str, name: str) -> str | None:
    """For a moderator. Returns the owner's id, unless the group had that name."""
    if (group := tx.execute(select(groups).filter_by(id=group_id).with_for_update()).first()) is None:
        raise NotFoundError(_NO_SUCH_GROUP)
    if group.name == name:
        return None
    tx.execute(update(groups).filter_by(id=group_id).values(name=name, name_fixed=True))
    return str(group.owner_id)


def delete_group(tx: Transaction, group_id: str, player_id: str) -> None:
    _require_owner(group := get_group(tx, group_id, player_id, lock=True), player_id)
    notify(tx, [each.id for each in group.members if each.id != player_id], "removed_from_group", old_name=group.name)
    tx.execute(delete(groups).filter_by(id=group_id))


def read_invite(tx: Transaction, invite: str, player_id: str | None) -> InviteView:
    row = tx.execute(select(groups.c.id, groups.c.name, _SIZE).where(groups.c.invite == invite)).first()
    if row is None:
        raise NotFoundError(_BAD_INVITE)
    group_id = tx.scalar(select(members.c.group_id).filter_by(group_id=row.id, player_id=player_id))
    return InviteView(name=row.name, size=row.size, group_id=group_id)


def accept_invite(tx: Transaction, invite: str, player_id: str) -> GroupView:
    lock_player(tx, player_id)
    group_id = tx.scalar(select(groups.c.id).filter_by(invite=invite).with_for_update())
    if group_id is None:
        raise NotFoundError(_BAD_INVITE)
    joined = [group.id for group in list_groups(tx, player_id)]
    if group_id not in joined:
        if len(joined) >= MAX_GROUPS:
            message = Message("A player can be in {limit} groups. Leave one first.", limit=MAX_GROUPS)
            raise ConflictError("too_many_groups", message)
        if read_invite(tx, invite, player_id).size >= MAX_MEMBERS:
            message = Message("A group holds {limit} players, and this one is full.", limit=MAX_MEMBERS)
            raise ConflictError("group_full", message)
        tx.execute(insert(members), {"group_id": group_id, "player_id": player_id, "joined_at": tx.now})
    return get_group(tx, group_id, player_id)


def remove_member(tx: Transaction, group_id: str, player_id: str, member_id: str) -> None:
    """A departing owner hands over to the earliest member. The last to leave ends the group."""
    group = get_group(tx, group_id, player_id, lock=True)
    if member_id != player_id:
        _require_owner(group, player_id)
    if not tx.execute(delete(members).filter_by(group_id=group_id, player_id=member_id)).rowcount:
        raise NotFoundError(Message("There is no such member."))
    if member_id != player_id:
        notify(tx, [member_id], "removed_from_group", group.name)
    if member_id == group.owner_id:
        heir = next((member.id for member in group.members if member.id != member_id), None)
        ending = delete(groups) if heir is None else update(groups).values(owner_id=heir)
        tx.execute(ending.where(groups.c.id == group_id))


def leave_all_groups(tx: Transaction, player_id: str) -> None:
    theirs = groups.c.id.in_(select(members.c.group_id).filter_by(player_id=player_id))
    tx.execute(select(groups.c.id).where(theirs).order_by(groups.c.id).with_for_update())
    for group in list_groups(tx, player_id):
        remove_member(tx, group.id, player_id, player_id)


def members_among(tx: Transaction, player_ids: Collection[str]) -> set[str]:
    return set(tx.scalars(select(members.c.player_id).where(members.c.player_id.in_(player_ids))))
