"""All that the server holds about a player, as one JSON document."""

from collections.abc import AsyncIterator
from datetime import date

from pydantic import BaseModel, Field
from pydantic_core import to_json

from app.accounts.calendar import read_calendar
from app.accounts.notices import read_notices
from app.accounts.record import read_record
from app.accounts.schemas import CalendarEntry, PlayerRecord
from app.boards.ratings import read_history
from app.boards.schemas import Figures, League, RatingHistory
from app.clock import rfc3339
from app.contests.queries import results_of
from app.db.database import Database
from app.db.transaction import Transaction
from app.games.bests import bests_on_repeated_deals
from app.games.queries import newest_first, read_log
from app.games.rows import GameRow
from app.games.schemas import DealBests, GameView, LogEntry, ShareView
from app.games.shares import shares_of
from app.games.views import game_view
from app.groups.schemas import GroupSummary
from app.groups.service import joining_times, list_groups
from app.matches.listing import export_matches
from app.matches.rivals import challenges_received
from app.matches.schemas import ExportedMatch
from app.moderation.export import export_moderation
from app.moderation.schemas import OwnModeration
from app.players.device_links import list_links
from app.players.identities import list_identities
from app.players.queries import Player, list_replaced_names
from app.players.resets import read_reset
from app.players.schemas import NoticeView, Profile, TokenSummary
from app.players.tokens import list_tokens
from app.puzzles.schemas import PuzzleRecord
from app.puzzles.views import read_puzzle_record
from app.scheduling.long_work import run_long
from app.schemas import Json, Time
from app.trophies.schemas import Trophy
from app.trophies.service import read_trophies
from klondike_engine.messages import Language, Message

_Place = tuple[int, str]

_GAMES_AT_ONCE = 20
_HELD_BACK = Message(
    "Every game and move is here. Only the cards that you have not seen are held back, with the deck "
    "and a secret seed, in a game that is unfinished or whose daily, race or match is still open."
)


class ExportedGame(GameView):
    was_paused: bool
    active_at: Time = Field(description="When it was last played.")
    moves: list[LogEntry]


class ExportedPlayer(Profile):
    first_time_zone: str | None = Field(description="It dates the results from before any time zone was set.")
    named_at: Time | None = Field(description="When the player took this name, if that is known.")
    seen_at: Time | None = Field(description="The start of the last day on which they came back.")
    reset_at: Time | None = Field(description="When a moderator made a recovery code that may still matter.")
    reset_used: bool


class ExportedLink(BaseModel):
    expires_at: Time
    used: bool


class ExportedIdentity(BaseModel):
    issuer: str
    subject: str
    linked_at: Time
    signed_in_at: Time
    made_moderator: bool = Field(description="Whether the provider's groups made the player a moderator.")


class ExportedGroup(GroupSummary):
    joined_at: Time


class ExportedChallenge(BaseModel):
    match_id: str
    dismissed: bool


class ExportedResult(Figures):
    contest_id: str
    game_id: str | None
    finish_number: int
    local_date: date | None
    hidden: bool
    league: League | None = Field(description="Null while it is on no board.")


class ExportHead(BaseModel):
    player: ExportedPlayer
    replaced_names: list[str] = Field(description="Those that a moderator took from the player, as they are compared.")
    notices: list[NoticeView]
    api_tokens: list[TokenSummary]
    sessions: list[TokenSummary] = Field(description="One for each device that is signed in.")
    device_links: list[ExportedLink]
    identities: list[ExportedIdentity] = Field(description="For single sign-on.")
    record: PlayerRecord
    deal_bests: dict[str, DealBests] = Field(description="On each deal played twice or more, by one of its games.")
    trophies: list[Trophy]
    dailies: list[CalendarEntry]
    results: list[ExportedResult] = Field(description="In dailies, races and matches.")
    shared_games: list[ShareView]
    groups: list[ExportedGroup]
    matches: list[ExportedMatch]
    challenges: list[ExportedChallenge] = Field(description="Those that others made to the player.")
    rating: RatingHistory
    puzzles: PuzzleRecord
    moderation: OwnModeration
    held_back: str = Field(description="What the export leaves out for now, in words.")


class Export(ExportHead):
    games: list[ExportedGame] = Field(description="Every game, as the player sees it.")


def read_head(tx: Transaction, player: Player, language: Language) -> ExportHead:
    joined = joining_times(tx, player.id)
    reset_at, reset_used = read_reset(tx, player.id)
    return ExportHead(
        player=ExportedPlayer.of(player, named_at=player.named_at or None, reset_at=reset_at, reset_used=reset_used),
        replaced_names=list_replaced_names(tx, player.id),
        notices=[NoticeView.of(notice, language) for notice in read_notices(tx, player)],
        api_tokens=[TokenSummary(**token._asdict()) for token in list_tokens(tx, player.id, "api")],
        sessions=[TokenSummary(**token._asdict()) for token in list_tokens(tx, player.id, "session")],
        device_links=[
            ExportedLink(expires_at=rfc3339(link.valid_until), used=link.used) for link in list_links(tx, player.id)
        ],
        identities=[ExportedIdentity(**each._asdict()) for each in list_identities(tx, player.id)],
        record=read_record(tx, player.id),
        deal_bests=bests_on_repeated_deals(tx, player.id),
        trophies=read_trophies(tx, player.id),
        dailies=read_calendar(tx, player.id, date.min, date.max),
        results=[ExportedResult(**result._asdict()) for result in results_of(tx, player.id)],
        shared_games=[ShareView(**share._asdict()) for share in shares_of(tx, player.id, None, None)],
        groups=[
            ExportedGroup(**dict(group), joined_at=rfc3339(joined[group.id])) for group in list_groups(tx, player.id)
        ],
        matches=export_matches(tx, player.id),
        challenges=[
            ExportedChallenge(match_id=key, dismissed=dismissed)
            for key, dismissed in challenges_received(tx, player.id).items()
        ],
        rating=read_history(tx, player.id, limit=None),
        puzzles=read_puzzle_record(tx, player.id, limit=None),
        moderation=export_moderation(tx, player.id),
        held_back=_HELD_BACK.say(language),
    )


async def export_chunks(database: Database, head: ExportHead) -> AsyncIterator[bytes]:
    """An `Export`, written a few games at a time, as a regular has thousands."""

    yield (await run_long(to_json, head)).removesuffix(b"}") + b',"games":['
    games, before = await database.read_long(_read_games, head.player.id, None)
    separator = b""
    while before is not None:
        yield separator + games
        separator = b","
        games, before = await database.read_long(_read_games, head.player.id, before)
    yield b"]}"


def _read_games(tx: Transaction, player_id: str, before: _Place | None) -> tuple[bytes, _Place | None]:
    exported, last = [], None
    for stored in newest_first(tx, player_id, _GAMES_AT_ONCE, before, practice=True):
        exported.append(to_json(game_view(stored) | _more_of(tx, stored.row)))
        last = stored.row.created_at, stored.row.id
    return b",".join(exported), last


def _more_of(tx: Transaction, row: GameRow) -> Json:
    moves = [entry._asdict() for entry in read_log(tx, row)]
    return {"was_paused": row.was_paused, "active_at": rfc3339(row.active_at), "moves": moves}
