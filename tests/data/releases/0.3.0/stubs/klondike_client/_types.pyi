from typing import Any, Literal, NotRequired, TypedDict

class Player(TypedDict):
    id: str
    name: str
    guest: bool
    bot: bool
    house_level: NotRequired[int | None]
    deleted: NotRequired[bool]
    settings: NotRequired[dict[str, Any]]
    public: NotRequired[bool]

class DeviceLink(TypedDict):
    code: str
    expires_at: str
    url: str
    qr: str | None

class Account(Player):
    recovery_code: str

class Notice(TypedDict):
    id: str
    kind: str
    text: str
    link: str | None
    created_at: str

class Pile(TypedDict):
    down: list[str | None]
    up: list[str]

_Pass = TypedDict('_Pass', {'pass': int})

class Game(_Pass):
    id: str
    version: int
    status: str
    rules: dict[str, Any]
    tableau: list[Pile]
    foundations: list[list[str]]
    stock: list[str | None]
    waste: list[str]
    reserves: list[list[str]]
    base_rank: int | None
    legal_moves: list[str]
    score: int
    undos: int
    hints: int
    elapsed_ms: int
    paused: bool
    stuck: bool
    can_finish: bool
    seed: str | None
    deck: str | None

class Hint(TypedDict):
    move: str | None
    reason: str
    verdict: NotRequired[str]

class Solution(TypedDict):
    verdict: str
    moves: list[str] | None
    proven: NotRequired[bool]
    lower_bound: NotRequired[int | None]

class Daily(TypedDict):
    date: str
    rules: str
    commitment: str
    opens_at: str
    closes_at: str
    seed: str | None
    game_id: str | None
    win: str | None

class Trophy(TypedDict):
    kind: str
    level: str | None
    period: str | None
    rules: str | None
    match_id: str | None
    earned_at: str

class DealBests(TypedDict):
    tries: int
    wins: int
    most_cards: int | None
    best_time_ms: int | None
    fewest_moves: int | None
    best_score: int | None

class GhostSummary(TypedDict):
    id: str
    kind: str
    player: Player

class Ghosts(TypedDict):
    items: list[GhostSummary]
    bests: DealBests

class GhostStep(TypedDict):
    elapsed_ms: int
    cards: int
    face_down: int

class Ghost(GhostSummary):
    status: str
    elapsed_ms: int
    steps: list[GhostStep]

class BoardRow(TypedDict):
    rank: int
    player: Player
    won: bool
    cards: int
    score: int
    moves: int
    undos: int
    elapsed_ms: int

class LoggedMove(TypedDict):
    number: int
    move: str
    elapsed_ms: int

class RankedGame(TypedDict):
    player: Player
    status: str
    finish_number: int
    elapsed_ms: int
    moves: list[LoggedMove]

class Replay(TypedDict):
    rules: dict[str, Any]
    deck: str
    status: str
    player: Player
    score: int
    elapsed_ms: int
    moves: list[LoggedMove]
    frames: list[dict[str, Any]]

class MatchDeal(TypedDict):
    number: int
    status: str
    rules: dict[str, Any]
    opens_at: str | None
    closes_at: str | None
    commitment: str | None
    seed: str | None
    game_id: str | None

class Match(TypedDict):
    id: str
    kind: str
    code: str | None
    name: str | None
    pace: str
    status: str
    host_id: str | None
    size: int
    by: str
    best: int | None
    rated: bool
    unrated_reason: str | None
    to_play: int
    starts_at: str | None
    next_round_at: str | None
    deals: list[MatchDeal]

class Arena(TypedDict):
    id: str
    starts_at: str
    rules: dict[str, Any]
    size: int
    seated: bool
    winners: list[Player]

class MatchRow(BoardRow):
    points: int

class MatchStanding(TypedDict):
    rank: int
    player: Player
    points: int
    deals: list[int | None]

class Rating(TypedDict):
    rating: int
    races: int
    provisional: bool

class DailyResult(TypedDict):
    date: str
    rules: str
    rank: int
    total: int
    won: bool
    cards: int
    score: int
    moves: int
    undos: int
    elapsed_ms: int

class Profile(Player):
    results: dict[str, Any]
    arenas: list[dict[str, Any]]
    rating: Rating | None
    head_to_head: dict[str, dict[str, int]] | None
    streak: NotRequired[dict[str, int]]
    trophies: NotRequired[list[Trophy]]
    totals: NotRequired[dict[str, int]]

class _PuzzleFacts(TypedDict):
    id: str
    rating: int
    themes: list[str]
    own: bool
    goal: int | None

class NextPuzzle(_PuzzleFacts):
    rated: bool
    game: Game

class Puzzle(_PuzzleFacts):
    rules: dict[str, Any]
    result: Literal['playing', 'solved', 'failed'] | None
    rated: bool | None
    reason: str | None
    change: int | None
    deck: NotRequired[str]
    opening: NotRequired[list[str]]
    solution: NotRequired[list[str]]

class PuzzleRecord(TypedDict):
    rating: int
    provisional: bool
    tried: int
    solved: int
