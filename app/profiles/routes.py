from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from app.errors import InvalidError
from app.games.dependencies import DealerDep
from app.matches.dependencies import view_of
from app.matches.rivals import challenge_rival, open_challenge_to
from app.matches.schemas import MatchView, NewMatch
from app.players.dependencies import Competitor, VisitorId
from app.profiles import queries
from app.profiles.schemas import DailyResult, NewChallenge, PlayerProfile
from app.rulebook.schemas import chosen_rules
from app.schemas import Json, Page
from app.web import limits
from app.web.dependencies import API, Cursor, DatabaseDep, LimiterDep, WhileConnected
from klondike_engine.messages import Message


async def _keep_crawlers_off(response: Response) -> None:
    response.headers["X-Robots-Tag"] = "noindex"


router = APIRouter(prefix=f"{API}/players/{{player_id}}", tags=["Players"], dependencies=[Depends(_keep_crawlers_off)])


@router.get("")
async def get_profile(database: DatabaseDep, visitor_id: VisitorId, player_id: str) -> PlayerProfile:
    """What the public boards show of a player, and the caller's head-to-head with them. 404 if banned or deleted."""
    return await database.read_long(queries.read_profile, player_id, visitor_id)


@router.get("/results")
async def list_player_results(
    database: DatabaseDep,
    player_id: str,
    limit: Annotated[int, Query(ge=1, le=50)] = queries.RESULTS_AT_FIRST,
    cursor: Cursor = None,
) -> Page[DailyResult]:
    """A player's rows on the dailies' boards, newest first."""
    return await database.read_long(queries.read_results, player_id, limit, cursor)


@router.post("/challenges", status_code=201, response_model=MatchView, dependencies=[WhileConnected])
async def challenge_player(
    database: DatabaseDep,
    dealer: DealerDep,
    limiter: LimiterDep,
    caller: Competitor,
    player_id: str,
    body: NewChallenge | None = None,
) -> Json:
    """Host a match for two on one fresh deal, open for a week, and tell this player of it by a notice.

    While it is open, asking again gives the same match.
    """
    rival, rules = await database.read(queries.get_listed_player, player_id), body.rules if body else None
    if rival.id == caller.id or rival.house_level:
        raise InvalidError("invalid_request", Message("You cannot challenge yourself or a house player."))
    if (match_id := await database.read(open_challenge_to, rival.id, caller.id)) is None:
        await limiter.count((limits.CHALLENGES, caller.id), (limits.NEW_GAMES_BY_ADDRESS, limiter.address))
        deal = await dealer.winnable(chosen_rules(rules), caller.id)
        choice = NewMatch.model_validate({"pace": "own_time", "seats": 2, "rules": rules})
        match_id = await database.write(challenge_rival, rival.id, caller.id, choice, deal)
    return await view_of(database, match_id, caller.id)
