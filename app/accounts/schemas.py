import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, StringConstraints, Tag

from app.dailies.days import DailyRules
from app.dailies.schemas import BestWin, Streak
from app.players.schemas import Name, PlayerBadge, Profile, ProfileWithToken
from app.players.visits import DAYS_TO_COME_BACK
from app.rulebook.schemas import RuleFields
from app.schemas import Body, Time
from klondike_engine.blind.deals import Label

MOST_REMOVED_AT_ONCE = 100

PlayerId = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,64}$")]
Password = Annotated[str, Field(max_length=200, description="8 to 200 characters.", examples=["red six, black seven"])]
RecoveryCode = Annotated[str, Field(description="Shown only once. It is the only way back in without the password.")]
Category = Literal["random", "winnable", "chosen", "retry", "offline", "hinted", "daily", "race", "match", "challenge"]


class Credentials(Body):
    name: Name
    password: Password


class Registration(Credentials):
    invitation: str | None = Field(None, max_length=200, description="Case, spaces and dashes do not matter.")


class WayIn(Body):
    bring_games: bool = Field(
        False, description="If the caller is a guest, their games come along: ranked ones as unranked copies."
    )


class PasswordSignIn(Credentials, WayIn):
    pass


class DeviceCode(Body):
    device_code: str = Field(max_length=200, description="Case, spaces and dashes do not matter.")


class DeviceSignIn(DeviceCode, WayIn):
    pass


SignIn = Annotated[
    Annotated[PasswordSignIn, Tag("a password")] | Annotated[DeviceSignIn, Tag("a code")],
    Discriminator(lambda body: "a code" if isinstance(body, dict) and "device_code" in body else "a password"),
]


class DeviceLink(BaseModel):
    code: str = Field(description="Shown only once.", examples=["K7MPQ-3XRTW"])
    expires_at: Time
    url: str = Field(description="The page that takes the code. It is in the fragment, which no browser sends on.")
    qr: str | None = Field(description="A QR code of `url`, as SVG. Null if that is too long for one.")


class PasswordChange(Body):
    password: Password
    new_password: Password
    revoke_tokens: bool = Field(False, description="Revoke the API tokens too, but for the one of this request.")


class PasswordProof(Body):
    password: Password | None = Field(None, description="A guest has none to give.")


class Recovery(WayIn):
    name: Name
    recovery_code: str = Field(max_length=200)
    new_password: Password


class CurrentSession(BaseModel):
    player: Profile | None


class DeletedPlayers(BaseModel):
    ids: list[str]


class NewAccount(Profile):
    recovery_code: RecoveryCode
    token: str | None = Field(description="With an invitation, a new token. Shown only once.")


class RecoveredAccount(ProfileWithToken):
    recovery_code: RecoveryCode


class NewRecoveryCode(BaseModel):
    recovery_code: RecoveryCode


class IdlePlayer(PlayerBadge):
    banned: bool
    active_at: Time = Field(description="When they last visited, played or hosted.")


class IdlePlayers(BaseModel):
    total: int
    items: list[IdlePlayer] = Field(description=f"The {MOST_REMOVED_AT_ONCE} who have been idle longest.")
    in_doubt: int = Field(
        description="How many more are left out, since they may have visited before the upgrade to 0.3.0, when visits "
        f"were not noted. They have {DAYS_TO_COME_BACK} days from then to come back."
    )


class IdleRemoval(Body):
    since: datetime.date = Field(strict=False)
    player_ids: list[PlayerId] = Field(max_length=MOST_REMOVED_AT_ONCE, description="From the preview.")


class RemovedPlayers(BaseModel):
    removed: int


class GradeRecord(BaseModel):
    grade: Label
    played: int
    won: int


class GameRecord(BaseModel):
    rules: RuleFields
    played: int = Field(description="Finished games. A casual deal in which no move was made is not one.")
    won: int = Field(description="A race is won only by its first winner.")
    win_rate: float
    best_time_ms: int | None = Field(description="Among wins that were played from the deal and never paused.")
    best_score: int | None = Field(description="Under timed scoring, among games that were never paused.")
    fewest_moves: int | None = Field(description="Among wins that may set a best. Undos count.")
    average_time_ms: int | None = Field(description="Of wins that were played from the deal.")
    wins_in_a_row: int = Field(description="Since the last loss.")
    most_wins_in_a_row: int
    grades: list[GradeRecord] = Field(description="Attempts at dailies, and deals chosen by grade. Easiest first.")
    trend: list[float] = Field(description="After each of the last 100 games, from the fifth: the last 20's win rate.")


class RuleSetRecord(GameRecord):
    category: Category = Field(description="`hinted` if it was online and took a hint; else the game's `origin`.")


class VegasPoint(BaseModel):
    at: Time
    balance: int


class VegasBalance(BaseModel):
    """Over random deals with Vegas scoring, played without undo, hints or the cards shown."""

    games: int
    balance: int
    history: list[VegasPoint] = Field(description="After each of the last 200 of those games.")


class PlayerRecord(BaseModel):
    games: list[GameRecord] = Field(description="One for each rule set, the most played first.")
    rule_sets: list[RuleSetRecord] = Field(description="The same, with each kind of game apart.")
    streak: Streak
    vegas: VegasBalance


class CalendarEntry(BaseModel):
    date: datetime.date
    rules: DailyRules
    win: BestWin
    game_id: str = Field(description="The attempt or, with none, the first win from the archive. The rest is of it.")
    won: bool | None = Field(description="Null, like the fields after it, while the game is being played.")
    cards: int | None
    score: int | None
    elapsed_ms: int | None
    local_date: datetime.date | None = Field(
        description="The day on which it was won, or else begun, in the player's time zone. Null if they set none."
    )
