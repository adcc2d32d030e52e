"""Who may call what. Every route passes `admit`, and one that is not named here is for members with a full token.

A route is named by its function, and a page by its address.
"""

from collections.abc import Callable
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.db.database import Database
from app.errors import ForbiddenError, UnauthenticatedError
from app.players.credentials import allowed_to_play
from app.players.dependencies import SESSION, session_of
from app.players.queries import Session, tokens_in_force
from app.players.tokens import SCOPES, TokenScope
from app.settings import Settings
from app.web.streams import END_STREAM, StreamQuota
from klondike_engine.messages import Message


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# On a site for members, these are all that a stranger gets. `scrape` has a token of its own.
STRANGERS = _names("""
    /account /privacy /robots.txt /sw.js /manifest.webmanifest asset preview describe check_health scrape
    get_session sign_in register recover_account create_player keep_language
    /sso get_sign_on_status begin_sign_on preview_sign_on finish_sign_on
""")
# A guest from before the site was closed, or a banned player, may also see to their own data.
OWN_DATA = _names("get_me rename_me export_my_data delete_me sign_out list_notices dismiss_notice")

# What a token of each scope may call. A page needs no more than `read`.
READ = _names("""
    asset preview describe check_health scrape list_presets get_rule_tables
    get_sign_on_status get_session get_me list_tokens list_notices find_deleted_players
    get_my_record get_my_calendar list_trophies get_month get_progress get_my_rating list_top_ratings
    list_games get_game list_moves get_finishing_moves get_replay get_record get_review get_offline_seeds
    list_themes get_puzzle get_judgement get_puzzle_record
    list_dailies get_today get_daily watch_daily_line get_share_text
    get_leaderboard watch_leaderboard download_leaderboard get_standings download_standings
    list_ranked_games download_ranked_games watch_ranked_game download_ranked_game
    list_groups get_group get_invite list_group_matches
    get_group_leaderboard download_group_leaderboard get_group_standings download_group_standings
    list_matches get_match get_match_by_code watch_match get_qr_code get_race watch_race
    get_deal_leaderboard download_deal_leaderboard get_match_standings download_match_standings
    list_match_games watch_match_game download_match_game
    get_profile list_player_results list_shared_games watch_shared_game get_shared_review
    list_arenas download_arena_calendar list_ghosts get_ghost watch_rival
""")
PLAY = _names("""
    create_game make_moves resign_game pause_game resume_game retry_game send_offline_game
    take_hint try_mistake_again solve_deck replay_record next_puzzle begin_lesson begin_daily practise_daily
    create_match change_match join_match rename_player remove_player seat_house_player join_match_rematch
    start_deal begin_deal end_deal end_match race_now create_race join_race leave_race start_race join_rematch
    create_group accept_invite celebrate_trophies dismiss_notice
    challenge_player share_game withdraw_shared_game join_arena
""")


class SignInFirst(Exception):
    """A page was asked for by someone who may not see it."""


async def admit(request: Request) -> None:
    route = request.scope["route"]
    is_page = route.name == "page"
    name = route.path if is_page else route.name
    needed: TokenScope = "read" if is_page or name in READ else "play" if name in PLAY else "all"
    is_closed = request.app.state.parts[Settings].members_only and name not in STRANGERS
    if needed == "read" and not is_closed:
        return
    session = await session_of(request)
    if is_closed and not (session and (session.player.is_member or name in OWN_DATA)):
        raise SignInFirst if is_page else _refusal(session)
    if session and SCOPES.index(session.scope) < SCOPES.index(needed):
        message = Message("This needs a token with the scope “{needed}”.", needed=needed)
        raise ForbiddenError("insufficient_scope", message)


def _refusal(session: Session | None) -> UnauthenticatedError:
    """A guest's is a 401 too, so that a page which is still open keeps their unsent moves."""
    if session is None:
        return UnauthenticatedError("unauthenticated", Message("This site is for its members. Sign in to go on."))
    allowed_to_play(session)
    message = Message("This site is now for members. Make an account to go on: you keep all that you have played.")
    return UnauthenticatedError("account_required", message)


async def send_to_sign_in(request: Request, _: Exception) -> Response:
    query = request.scope["query_string"].decode("latin-1")
    wanted = request.scope["route"].path + (f"?{query}" if query else "")
    return RedirectResponse(f"/account?next={quote(wanted, safe='')}", 303)


async def end_strangers_streams(database: Database, streams: StreamQuota) -> None:
    """A stream outlasts the check that admitted it. Since then its token may have gone, or its player."""
    ends: list[tuple[str, Callable[[], None]]] = [
        (scope[SESSION].token_id, scope[END_STREAM]) for scope in streams.requests.values()
    ]
    if ends:
        valid = await database.read(tokens_in_force, {token_id for token_id, _ in ends})
        for token_id, end in ends:
            if token_id not in valid:
                end()
