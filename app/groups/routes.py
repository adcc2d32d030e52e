from typing import Annotated

from fastapi import APIRouter, Depends, Path, Response

from app.boards.queries import read_standings
from app.boards.schemas import Leaderboard, Standings
from app.boards.window import Reader
from app.dailies.dependencies import BoardDep, SeasonDep, leaderboard_csv, standings_csv
from app.dailies.queries import read_daily_board
from app.db.ids import new_id
from app.games.dependencies import ExpiryDep
from app.groups import service
from app.groups.schemas import GroupName, GroupSummary, GroupView, InviteView
from app.players.dependencies import Caller, NamesDep, VisitorId
from app.schemas import Page
from app.web.dependencies import API, CountDownload, Cursor, DatabaseDep, Limit
from app.web.downloads import CSV_FILE, Separator

router = APIRouter(prefix=API, tags=["Groups"])

_LEADERBOARD = "/groups/{group_id}/dailies/{date}/{rules}/leaderboard"
_STANDINGS = "/groups/{group_id}/standings/{rules}/{period}"


async def _group(database: DatabaseDep, caller: Caller, group_id: str) -> GroupView:
    return await database.read(service.get_group, group_id, caller.id)


OwnGroup = Annotated[GroupView, Depends(_group)]


async def _member_ids(group: OwnGroup) -> tuple[str, ...]:
    return tuple(member.id for member in group.members)


MemberIds = Annotated[tuple[str, ...], Depends(_member_ids)]


async def _member_reading(members: MemberIds, caller: Caller, limit: Limit = 50, cursor: Cursor = None) -> Reader:
    return Reader(limit, cursor, caller.id, members)


MemberReading = Annotated[Reader, Depends(_member_reading)]


@router.post("/groups", status_code=201)
async def create_group(database: DatabaseDep, names: NamesDep, caller: Caller, body: GroupName) -> GroupView:
    """Make a group, with the caller as its owner."""
    return await database.write(service.create_group, await names.parse_title(body.name), caller.id)


@router.get("/groups")
async def list_groups(database: DatabaseDep, caller: Caller) -> Page[GroupSummary]:
    """The caller's groups."""
    return Page(items=await database.read(service.list_groups, caller.id), next_cursor=None)


@router.get("/groups/{group_id}")
async def get_group(group: OwnGroup) -> GroupView:
    """A group of the caller's. Any other is 404."""
    return group


@router.patch("/groups/{group_id}")
async def rename_group(
    database: DatabaseDep, names: NamesDep, caller: Caller, group: OwnGroup, body: GroupName
) -> GroupView:
    """For the owner: give the group a new name. 403 `name_fixed` after a moderator's rename."""
    return await database.write(
        service.change_group, group.id, caller.id, name=await names.parse_title(body.name, group.name)
    )


@router.delete("/groups/{group_id}", status_code=204)
async def delete_group(database: DatabaseDep, caller: Caller, group_id: str) -> None:
    """For the owner: end the group. Its members keep their results."""
    await database.write(service.delete_group, group_id, caller.id)


@router.post("/groups/{group_id}/invite")
async def renew_invite(database: DatabaseDep, caller: Caller, group_id: str) -> GroupView:
    """For the owner: make a new invitation link. The old one stops working."""
    return await database.write(service.change_group, group_id, caller.id, invite=new_id())


@router.delete("/groups/{group_id}/members/{player_id}", status_code=204)
async def remove_member(
    database: DatabaseDep, caller: Caller, group_id: str, player_id: Annotated[str, Path(description="An id, or `me`.")]
) -> None:
    """Leave the group or, for the owner, remove a member. Renew the link to keep them out."""
    await database.write(service.remove_member, group_id, caller.id, caller.id if player_id == "me" else player_id)


@router.get(_LEADERBOARD)
async def get_group_leaderboard(database: DatabaseDep, reader: MemberReading, board: BoardDep) -> Leaderboard:
    """A daily's leaderboard among the members."""
    return await database.read_long(read_daily_board, board, reader)


@router.get(_LEADERBOARD + "/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_group_leaderboard(
    database: DatabaseDep, separator: Separator, expiry: ExpiryDep, members: MemberIds, board: BoardDep
) -> Response:
    """The whole of a daily's leaderboard among the members."""
    return await leaderboard_csv(database, expiry, board, separator, members)


@router.get(_STANDINGS)
async def get_group_standings(database: DatabaseDep, reader: MemberReading, season: SeasonDep) -> Standings:
    """The standings among the members."""
    return await database.read_long(read_standings, season, reader)


@router.get(_STANDINGS + "/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_group_standings(
    database: DatabaseDep, separator: Separator, members: MemberIds, season: SeasonDep
) -> Response:
    """The whole of the standings among the members."""
    return standings_csv(database, season, separator, members)


@router.get("/invites/{invite}")
async def get_invite(database: DatabaseDep, visitor_id: VisitorId, invite: str) -> InviteView:
    """Which group an invitation is to."""
    return await database.read(service.read_invite, invite, visitor_id)


@router.post("/invites/{invite}/accept")
async def accept_invite(database: DatabaseDep, caller: Caller, invite: str) -> GroupView:
    """Join the group; accepting twice is harmless."""
    return await database.write(service.accept_invite, invite, caller.id)
