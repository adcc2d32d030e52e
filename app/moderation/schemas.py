from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.contests.rows import FlagState
from app.dailies.days import DailyRules
from app.db.backups import BackupState
from app.games.rows import Origin
from app.players.schemas import Name, PlayerBadge, ShownName
from app.schemas import Body, Time

MAX_REASON_LENGTH = 1000
MAX_INVITATION_USES = 10_000
MAX_INVITATION_DAYS = 366

PageAction = Literal["hide", "restore", "rename", "ban", "unban", "close_flag", "reopen_flag", "close_reports"]
_HostAction = Literal["reset", "delete", "remove_idle", "invite", "revoke_invitation"]
Action = Literal[PageAction, _HostAction, "reopen_reports", "grant", "revoke", "rename_match", "rename_group"]
Source = Literal["page", "command", "provider"]
_Id = Annotated[str, Field(max_length=100, pattern=r"^[\w/-]+$")]


class NewReport(Body):
    player_id: str = Field(max_length=100)
    reason: str = Field(max_length=MAX_REASON_LENGTH, description="Free text, which only moderators read.")


class Report(BaseModel):
    id: str
    player_id: str
    reason: str
    created_at: Time


class ModeratedPlayer(PlayerBadge):
    banned: bool
    moderator: bool
    created_at: Time


class ReceivedReport(Report):
    reporter: PlayerBadge
    closed: bool


class ReportedPlayer(BaseModel):
    player: ModeratedPlayer
    count: int = Field(description="Of open reports.")
    reports: list[ReceivedReport] = Field(description="The latest few, newest first.")


class Titled(BaseModel):
    id: str
    name: str


class PlayerFile(BaseModel):
    player: ModeratedPlayer
    names_in_matches: list[str]
    matches: list[Titled] = Field(description="The newest 50 that have a name, of those that they host or have joined.")
    groups: list[Titled]


class Evidence(BaseModel):
    kind: Literal["too_fast", "solver_line", "par", "repeat"]
    moves: int | None = Field(
        default=None, description="The moves to the tableau that agreed; for `par`, the moves made."
    )
    out_of: int | None = Field(default=None, description="All that were made while cards were unseen; for `par`, par.")
    other_game: str | None = Field(
        default=None, description="For `repeat`, the earlier game, unless it has been deleted."
    )
    other_player: PlayerBadge | None = None


class ModeratedResult(BaseModel):
    player: ModeratedPlayer
    game_id: str
    origin: Origin
    contest: str
    won: bool
    cards: int
    moves: int
    undos: int
    elapsed_ms: int
    finished_at: Time
    hidden: bool
    embargo_until: Time | None = Field(description="Until then the game cannot be watched. Null if it can be now.")
    flag: FlagState | None
    evidence: list[Evidence]


class NewAction(Body):
    action: PageAction
    player_id: _Id
    contest: _Id | None = Field(None, description="For an action on a result or a flag.", examples=["2027-01-31/draw3"])
    name: Name | None = Field(None, description="For `rename`.")
    last_report: _Id | None = Field(None, description="For `close_reports`: leave open those made after this one.")


class NewName(Body):
    name: Name


class NewInvitation(Body):
    uses: int = Field(1, ge=1, le=MAX_INVITATION_USES, description="How many accounts it can make.")
    days: int = Field(7, ge=1, le=MAX_INVITATION_DAYS, description="Until it expires.")


class InvitationView(BaseModel):
    id: str
    uses: int
    used: int
    created_at: Time
    expires_at: Time


class CreatedInvitation(InvitationView):
    code: str = Field(description="Shown only once.", examples=["K7MP-Q3XR-TWAB-49HN"])
    url: str = Field(description="The page that takes the code. It is in the fragment, which no browser sends on.")
    qr: str | None = Field(description="A QR code of `url`, as SVG. Null if that is too long for one.")


class LoggedAction(BaseModel):
    number: int
    at: Time
    action: Action
    source: Source
    moderator: PlayerBadge | None = Field(description="Null for a command, or if they have been deleted.")
    player: PlayerBadge | None = Field(description="Null if they have been deleted.")
    contest: str | None
    old_name: ShownName | None
    new_name: ShownName | None
    undoes: int | None
    can_undo: bool


class OwnAction(BaseModel):
    at: Time
    action: Action
    contest: str | None
    old_name: ShownName | None
    new_name: ShownName | None


class OwnFlag(BaseModel):
    contest: str
    kinds: list[str]


class OwnModeration(BaseModel):
    reports_made: list[Report]
    flags: list[OwnFlag]
    actions: list[OwnAction] = Field(description="What moderators did about the player.")


class DayFigures(BaseModel):
    date: date
    new_players: int
    games: int


class DailyReadiness(BaseModel):
    rules: DailyRules
    dealt: bool
    graded: bool


class SiteFigures(BaseModel):
    players: int
    days: list[DayFigures] = Field(description="Dates in UTC, ending with today.")
    tomorrow: list[DailyReadiness]
    reported_players: int
    open_flags: int
    unchecked_games: int = Field(description="Ranked games that await the check for scouting.")
    backups: BackupState | None = Field(default=None, description="Null if the server makes none.")
