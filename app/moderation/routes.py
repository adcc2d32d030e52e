from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from app.codes import qr_code
from app.db.backups import Backups
from app.games.dependencies import ExpiryDep
from app.games.schemas import Replay
from app.languages import reader_language
from app.moderation import audit, figures, invitations, players, reports, results, service, titles
from app.moderation.dependencies import ModeratorsOnly
from app.moderation.schemas import (
    CreatedInvitation,
    InvitationView,
    LoggedAction,
    ModeratedPlayer,
    ModeratedResult,
    NewAction,
    NewInvitation,
    NewName,
    NewReport,
    PlayerFile,
    ReceivedReport,
    Report,
    ReportedPlayer,
    SiteFigures,
)
from app.players.dependencies import Caller
from app.players.names import parse_name
from app.scheduling.long_work import run_long
from app.schemas import Page
from app.web import limits
from app.web.dependencies import API, Cursor, DatabaseDep, LimiterDep, SiteUrl, provided
from app.web.downloads import EncodedJson

_Limit = Annotated[int, Query(ge=1, le=100, description="The most items to return.")]


report_router = APIRouter(prefix=API, tags=["Moderation"])
router = APIRouter(prefix=f"{API}/admin", tags=["Moderation"], dependencies=[ModeratorsOnly])


@report_router.post("/reports", status_code=201)
async def report_player(database: DatabaseDep, limiter: LimiterDep, caller: Caller, body: NewReport) -> Report:
    """Ask the moderators to look at a player. Guests may report too. The player is not told."""
    await limiter.count((limits.REPORTS, caller.id), (limits.REPORTS_BY_ADDRESS, limiter.address))
    return await database.write(reports.file_report, caller.id, body.player_id, body.reason)


@router.get("/reports")
async def list_reported_players(
    database: DatabaseDep, limit: _Limit = 20, cursor: Cursor = None
) -> Page[ReportedPlayer]:
    """The players who have open reports and are not banned."""
    return await database.read_long(reports.read_queue, limit, cursor)


@router.get("/flags")
async def list_flags(
    database: DatabaseDep, caller: Caller, limit: _Limit = 20, cursor: Cursor = None
) -> Page[ModeratedResult]:
    """The results that have an open flag and are still on a board of people, with the evidence."""
    return await database.read_long(results.read_results, caller.id, None, limit, cursor)


@router.get("/players")
async def search_players(
    database: DatabaseDep,
    q: Annotated[str, Query(max_length=200, description="An id, or part of a name.")] = "",
    limit: _Limit = 20,
    cursor: Cursor = None,
) -> Page[ModeratedPlayer]:
    """The closest matches first or, with no `q`, the newest players."""
    return await database.read_long(players.search, q, limit, cursor)


@router.get("/players/{player_id}")
async def get_player_file(database: DatabaseDep, player_id: str) -> PlayerFile:
    """A player, with the other names that they have in matches, and the names of their matches and groups."""
    return await database.read(players.read_file, player_id)


@router.get("/players/{player_id}/results")
async def list_players_results(
    database: DatabaseDep, caller: Caller, player_id: str, limit: _Limit = 20, cursor: Cursor = None
) -> Page[ModeratedResult]:
    """Their ranked results, hidden ones too, newest first."""
    return await database.read_long(results.read_results, caller.id, player_id, limit, cursor)


@router.get("/players/{player_id}/reports")
async def list_players_reports(
    database: DatabaseDep, player_id: str, limit: _Limit = 20, cursor: Cursor = None
) -> Page[ReceivedReport]:
    """What has been reported of them, newest first."""
    return await database.read(reports.read_reports, player_id, limit, cursor)


@router.get("/players/{player_id}/actions")
async def list_players_actions(
    database: DatabaseDep, player_id: str, limit: _Limit = 20, cursor: Cursor = None
) -> Page[LoggedAction]:
    """The audit log's entries about them, newest first."""
    return await database.read(audit.read_log, player_id, limit, cursor)


@router.get("/games/{game_id}", response_model=Replay)
async def watch_game(database: DatabaseDep, caller: Caller, game_id: str) -> Response:
    """A finished ranked game, even a hidden one. The embargo holds for moderators too: 403 `embargoed`."""
    return EncodedJson(await database.read_long(results.watch, caller.id, game_id, reader_language()))


@router.post("/actions", status_code=204)
async def moderate(database: DatabaseDep, expiry: ExpiryDep, caller: Caller, body: NewAction) -> None:
    """Act, and write the audit log. An action that would change nothing is left out of it."""
    await expiry.of_player(body.player_id)  # a game whose time has run out is a result
    order = service.Order(body.action, body.player_id, body.contest, body.name, body.last_report)
    await service.act(database, caller.id, order)


@router.post("/matches/{match_id}/name", status_code=204)
async def rename_any_match(database: DatabaseDep, caller: Caller, match_id: str, body: NewName) -> None:
    """Its host is told, and cannot change the name again. The log has the match's id as `contest`."""
    await database.write(titles.rename_match, caller.id, match_id, parse_name(body.name))


@router.post("/groups/{group_id}/name", status_code=204)
async def rename_any_group(database: DatabaseDep, caller: Caller, group_id: str, body: NewName) -> None:
    """Its owner is told, and cannot change the name again. The log has the group's id as `contest`."""
    await database.write(titles.rename_group, caller.id, group_id, parse_name(body.name))


@router.get("/actions")
async def list_actions(database: DatabaseDep, limit: _Limit = 20, cursor: Cursor = None) -> Page[LoggedAction]:
    """The audit log, newest first. It holds what `klondike moderate` did too."""
    return await database.read(audit.read_log, None, limit, cursor)


@router.post("/actions/{number}/undo", status_code=204)
async def undo_action(database: DatabaseDep, caller: Caller, number: Annotated[int, Path(ge=1, lt=2**31)]) -> None:
    """Do the opposite, as a new entry. 409 `cannot_undo` if the same thing has been changed since."""
    await service.undo(database, caller.id, number)


@router.get("/figures")
async def get_site_figures(
    database: DatabaseDep, backups: Annotated[Backups, provided(Backups)], days: Annotated[int, Query(ge=1, le=90)] = 14
) -> SiteFigures:
    """New players and games by day, the sizes of the queues, whether tomorrow's dailies are ready, and backups."""
    site = await database.read_long(figures.read_figures, days)
    return site.model_copy(update={"backups": await backups.state()})


@router.post("/invitations", status_code=201)
async def create_invitation(
    database: DatabaseDep, site: SiteUrl, caller: Caller, body: NewInvitation
) -> CreatedInvitation:
    """A code with which to make an account, on a site for members too. The log has its id as `contest`."""
    made, code = await database.write(invitations.create, caller.id, body.uses, body.days)
    qr = await run_long(qr_code, url := invitations.link_to(site, code))
    return CreatedInvitation(**made._asdict(), code=code, url=url, qr=qr.decode() if qr else None)


@router.get("/invitations")
async def list_invitations(database: DatabaseDep, limit: _Limit = 20, cursor: Cursor = None) -> Page[InvitationView]:
    """Those that can still be used, newest first."""
    return await database.read(invitations.list_open, limit, cursor)


@router.delete("/invitations/{invitation_id}", status_code=204)
async def revoke_invitation(database: DatabaseDep, caller: Caller, invitation_id: str) -> None:
    """The accounts that were made with it stay."""
    await database.write(invitations.revoke, caller.id, invitation_id)
