import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, Self, cast
from urllib.parse import quote

import httpx

from klondike_client._types import (
    Account,
    Arena,
    BoardRow,
    Daily,
    DailyResult,
    DeviceLink,
    Game,
    Ghost,
    Ghosts,
    Hint,
    Match,
    MatchRow,
    MatchStanding,
    NextPuzzle,
    Notice,
    Player,
    Profile,
    Puzzle,
    PuzzleRecord,
    RankedGame,
    Rating,
    Replay,
    Solution,
    Trophy,
)

_LONGEST_PAUSE_SECONDS = 60
_LARGEST_BATCH = 500


class KlondikeError(Exception):
    """The server refused. `code` is stable; `problem` is the whole reply, with `game` where there is one."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        self.status = status
        self.problem = problem
        self.code: str = problem.get("code", "unexpected_reply")
        self.detail: str = problem.get("detail", f"The reply, with status {status}, is not from a Klondike server.")
        super().__init__(self.detail)


class Client:
    """Requests that are safe to repeat, moves among them, are tried `retries` more times when the server is away."""

    def __init__(self, url: str, token: str | None = None, *, retries: int = 5, timeout: float = 30) -> None:
        self.token = token
        self._retries = retries
        self._http = httpx.Client(base_url=f"{url.rstrip('/')}/api/v1", timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        *,
        json: object = None,
        params: Mapping[str, str | int] | None = None,
        repeatable: bool = False,
    ) -> Any:
        """Call any route under `/api/v1`, and return its JSON. Raises `KlondikeError` or `httpx.TransportError`."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        for tried in range(self._retries if repeatable or method == "GET" else 0):
            pause = 0.25 * 2**tried
            try:
                response = self._http.request(method, path, json=json, params=params, headers=headers)
            except httpx.TransportError:
                pass
            else:
                if response.status_code not in (429, 502, 503, 504):
                    return _read(response)
                if (asked := response.headers.get("retry-after", "")).isdecimal():
                    pause = int(asked)
            time.sleep(min(pause, _LONGEST_PAUSE_SECONDS))
        return _read(self._http.request(method, path, json=json, params=params, headers=headers))

    def create_player(self, name: str | None = None) -> Player:
        """Become a new guest. Keep `self.token` to come back as them."""
        return self._become(self.request("POST", "/players", json={"name": name}))

    def sign_in(self, name: str, password: str, *, bring_games: bool = False) -> Player:
        """With `bring_games`, the current guest's games come along: ranked ones as unranked copies."""
        body = {"name": name, "password": password, "bring_games": bring_games}
        return self._become(self.request("POST", "/sessions", json=body))

    def device_link(self) -> DeviceLink:
        """A code with which one other device or program can sign in as you, within ten minutes."""
        return cast(DeviceLink, self.request("POST", "/players/me/device-links"))

    def sign_in_with_code(self, code: str, *, bring_games: bool = False) -> Player:
        return self._become(self.request("POST", "/sessions", json={"device_code": code, "bring_games": bring_games}))

    def change_settings(self, **changes: object) -> Player:
        """Set some of the settings that follow you, and keep the rest."""
        return cast(Player, self.request("PATCH", "/players/me", json={"changed_settings": changes}, repeatable=True))

    def register(self, name: str, password: str, *, invitation: str | None = None) -> Account:
        """Turn the current guest into an account. With an invitation it needs no guest, and signs you in."""
        body = {"name": name, "password": password} | ({} if invitation is None else {"invitation": invitation})
        account = self.request("POST", "/accounts", json=body)
        self.token = account.get("token") or self.token
        return cast(Account, account)

    def create_token(
        self, label: str | None = None, *, scope: Literal["read", "play", "all"] = "all", expires_at: str | None = None
    ) -> str:
        """A token for another program. `expires_at` is a time such as 2027-01-31T09:00:00Z."""
        body = {"label": label, "scope": scope, "expires_at": expires_at}
        return cast(str, self.request("POST", "/players/me/tokens", json=body)["token"])

    def declare_bot(self) -> Player:
        """Rank on the bots' boards, for good."""
        return cast(Player, self.request("POST", "/accounts/me/bot", repeatable=True))

    def me(self) -> Player:
        return cast(Player, self.request("GET", "/players/me"))

    def profile(self, player_id: str) -> Profile:
        """What anyone may know of a player, with your head-to-head."""
        return cast(Profile, self.request("GET", f"/players/{quote(player_id, safe='')}"))

    def results_of(self, player_id: str) -> Iterator[DailyResult]:
        """A player's rows on the dailies' boards, newest first."""
        return self._pages(f"/players/{quote(player_id, safe='')}/results", {"limit": 50})

    def set_public(self, public: bool) -> Player:
        """Whether your profile shows your streak, trophies and totals."""
        return cast(Player, self.request("PATCH", "/players/me", json={"public": public}, repeatable=True))

    def notices(self) -> list[Notice]:
        """What happened to you while you were not looking, newest first."""
        return cast(list[Notice], self.request("GET", "/players/me/notices")["items"])

    def dismiss(self, notice: Notice) -> None:
        self.request("DELETE", f"/players/me/notices/{notice['id']}")

    def new_game(
        self,
        *,
        rules: str | Mapping[str, object] = "draw3",
        seed: str | int | None = None,
        deck: str | Sequence[str] | None = None,
        winnable: bool = False,
        pysol: str | int | None = None,
        greenfelt: str | int | None = None,
        grade: str | None = None,
    ) -> Game:
        """`deck` is a fresh deal in any form that the server reads; `pysol` and `greenfelt` are game numbers.

        `grade` is easy, medium, hard or fiendish.
        """
        choice = {"seed": seed, "deck": deck, "winnable": winnable, "pysol": pysol, "greenfelt": greenfelt}
        return cast(Game, self.request("POST", "/games", json={"rules": rules, "grade": grade, **choice}))

    def solve(
        self,
        *,
        rules: str | Mapping[str, object] | None = None,
        deck: str | Sequence[str] | None = None,
        position: str | None = None,
        seed: str | int | None = None,
        moves: Sequence[str] | None = None,
        shortest: bool = False,
    ) -> Solution:
        """Whether a deck, a position or a seed can be won after `moves`, with every card known."""
        question = {"rules": rules, "deck": deck, "position": position, "seed": seed, "moves": moves or []}
        return cast(
            Solution, self.request("POST", "/solutions", json={**question, "shortest": shortest}, repeatable=True)
        )

    def game(self, game_id: str) -> Game:
        return cast(Game, self.request("GET", f"/games/{game_id}"))

    def move(self, game: Game, *moves: str) -> Game:
        """Make up to 500 moves from the position in `game`, and return the new one."""
        body = {"moves": moves, "version": game["version"]}
        return cast(Game, self.request("POST", f"/games/{game['id']}/moves", json=body, repeatable=True))

    def finish(self, game: Game) -> Game:
        """Win a game whose `can_finish` is true."""
        moves = self.request("GET", f"/games/{game['id']}/finish")["moves"]
        for start in range(0, len(moves), _LARGEST_BATCH):
            game = self.move(game, *moves[start : start + _LARGEST_BATCH])
        return game

    def resign(self, game: Game) -> Game:
        return cast(Game, self.request("POST", f"/games/{game['id']}/resign"))

    def share(self, game: Game) -> str:
        """The code of a link to a finished game. Its page is `/shared?code=<code>`."""
        return cast(str, self.request("POST", f"/games/{game['id']}/share", repeatable=True)["code"])

    def withdraw_share(self, game: Game) -> None:
        self.request("DELETE", f"/games/{game['id']}/share", repeatable=True)

    def shared_game(self, code: str) -> Replay:
        return cast(Replay, self.request("GET", f"/shared-games/{quote(code, safe='')}"))

    def hint(self, game: Game, kind: Literal["fair", "solver"] = "fair") -> Hint:
        return cast(Hint, self.request("POST", f"/games/{game['id']}/hints", json={"kind": kind}))

    def ghosts(self, game: Game) -> Ghosts:
        """The recorded games that a retry or a chosen deal can race, and your bests on that deal."""
        return cast(Ghosts, self.request("GET", f"/games/{game['id']}/ghosts"))

    def ghost(self, game: Game, ghost_id: str) -> Ghost:
        """Its progress over time. The id is one from `ghosts`, `player-<id>` or `shared-<code>`."""
        return cast(Ghost, self.request("GET", f"/games/{game['id']}/ghosts/{ghost_id}"))

    def next_puzzle(
        self, *, level: Literal["easy", "medium", "hard"] | None = None, theme: str | None = None
    ) -> NextPuzzle:
        """Begin a puzzle near your rating, or return your unfinished one. Play its `game` with `move`.

        With a `level` or a `theme`, it is not rated.
        """
        choice = {"level": level, "theme": theme}
        return cast(NextPuzzle, self.request("POST", "/puzzles/next", json=choice, repeatable=True))

    def puzzle(self, puzzle_id: str) -> Puzzle:
        """With your `result` as your moves stand and, once your try is over, the `solution`."""
        return cast(Puzzle, self.request("GET", f"/puzzles/{puzzle_id}"))

    def puzzle_record(self) -> PuzzleRecord:
        return cast(PuzzleRecord, self.request("GET", "/players/me/puzzles"))

    def daily(self, date: str = "today", rules: str = "draw3") -> Daily:
        return cast(Daily, self.request("GET", f"/dailies/{date}/{rules}"))

    def begin_daily(self, rules: str = "draw3") -> Game:
        """Begin today's one attempt, or return it if it has begun."""
        return cast(Game, self.request("POST", f"/dailies/today/{rules}/games", repeatable=True))

    def practise_daily(self, date: str = "today", rules: str = "draw3") -> Game:
        """Play a daily unranked, once your attempt is over or it has closed. An unfinished one is returned."""
        path = f"/dailies/{date}/{rules}/practice"
        return cast(Game, self.request("POST", path, json={"resume": True}, repeatable=True))

    def trophies(self) -> list[Trophy]:
        return cast(list[Trophy], self.request("GET", "/players/me/trophies")["items"])

    def leaderboard(
        self,
        date: str = "today",
        rules: str = "draw3",
        *,
        by: str = "score",
        league: str = "people",
        undos: Literal["any", "none"] = "any",
    ) -> Iterator[BoardRow]:
        """Every row, from the top; pages are fetched as they are needed."""
        return self._pages(
            f"/dailies/{date}/{rules}/leaderboard", {"by": by, "league": league, "undos": undos, "limit": 200}
        )

    def ranked_games(self, date: str, rules: str = "draw3") -> Iterator[RankedGame]:
        """Every game on the boards of a closed daily."""
        return self._pages(f"/dailies/{date}/{rules}/games", {"limit": 100})

    def create_match(self, pace: Literal["live", "own_time"], **choices: object) -> Match:
        """Host a match. `choices` are the other fields of `POST /matches`, such as `rules`, `deals` and `best`."""
        return cast(Match, self.request("POST", "/matches", json={"pace": pace, **choices}))

    def challenge(self, game: Game) -> Match:
        """Let others play the deal of a finished game, against its result."""
        return cast(Match, self.request("POST", "/matches", json={"from_game": game["id"]}, repeatable=True))

    def challenge_player(self, player_id: str, rules: str | Mapping[str, object] = "draw3") -> Match:
        """Host a match for two on a fresh deal, of which that player gets a notice."""
        path = f"/players/{quote(player_id, safe='')}/challenges"
        return cast(Match, self.request("POST", path, json={"rules": rules}, repeatable=True))

    def race_now(self, rules: str | Mapping[str, object] = "draw3", *, house: bool = False) -> Match:
        """Enter a quick race. Read the match until its deal is `running`, then call `begin_deal`."""
        choice = {"rules": rules} | ({"house": True} if house else {})
        return cast(Match, self.request("POST", "/quick-races", json=choice, repeatable=True))

    def arenas(self, status: Literal["waiting", "running", "finished"] = "waiting") -> Iterator[Arena]:
        """The coming ones, soonest first; or those that have begun, latest first."""
        return self._pages("/arenas", {"status": status})

    def join_arena(self, arena: Arena, name: str | None = None) -> Match:
        """Read the match until a deal is `running`, then call `begin_deal`, for each of its rounds."""
        return cast(Match, self.request("POST", f"/arenas/{arena['id']}/players", json={"name": name}, repeatable=True))

    def rating(self) -> Rating:
        return cast(Rating, self.request("GET", "/players/me/rating"))

    def match(self, match_id: str) -> Match:
        return cast(Match, self.request("GET", f"/matches/{match_id}"))

    def match_by_code(self, code: str) -> Match:
        return cast(Match, self.request("GET", f"/match-codes/{quote(code, safe='')}"))

    def matches(self, *, active: bool = False) -> Iterator[Match]:
        """Those that you sit in or host, newest first."""
        return self._pages("/matches", {"active": str(active).lower()})

    def join_match(self, match: Match, name: str | None = None) -> Match:
        return self._to_match("POST", match, "players", {"name": name})

    def leave_match(self, match: Match, player_id: str = "me") -> Match:
        """Leave or, as the host, remove a player."""
        return self._to_match("DELETE", match, f"players/{player_id}")

    def seat_house_player(self, match: Match, level: int) -> Match:
        return self._to_match("POST", match, "house-players", {"level": level})

    def start_deal(self, match: Match) -> Match:
        """As the host of a live match, deal the next deal. It opens after a short countdown."""
        return cast(Match, self.request("POST", f"/matches/{match['id']}/start"))

    def end_deal(self, match: Match, number: int = 1) -> Match:
        return self._to_match("POST", match, f"deals/{number}/end")

    def begin_deal(self, match: Match, number: int = 1) -> Game:
        """Begin your one game of a deal, or return it if it has begun."""
        return cast(Game, self.request("POST", f"/matches/{match['id']}/deals/{number}/games", repeatable=True))

    def match_leaderboard(
        self, match: Match, number: int = 1, *, undos: Literal["any", "none"] = "any"
    ) -> Iterator[MatchRow]:
        return self._pages(f"/matches/{match['id']}/deals/{number}/leaderboard", {"undos": undos, "limit": 500})

    def match_standings(self, match: Match) -> Iterator[MatchStanding]:
        return self._pages(f"/matches/{match['id']}/standings", {"limit": 500})

    def match_games(self, match: Match, number: int = 1) -> Iterator[RankedGame]:
        """Every game on the board of a closed deal."""
        return self._pages(f"/matches/{match['id']}/deals/{number}/games", {"limit": 100})

    def _to_match(self, method: str, match: Match, path: str, body: object = None) -> Match:
        return cast(Match, self.request(method, f"/matches/{match['id']}/{path}", json=body, repeatable=True))

    def _become(self, player: Any) -> Player:
        self.token = player.pop("token")
        self._http.cookies.clear()  # so that the token alone says who is calling
        return cast(Player, player)

    def _pages(self, path: str, params: dict[str, str | int]) -> Iterator[Any]:
        while True:
            page = self.request("GET", path, params=params)
            yield from page["items"]
            if page["next_cursor"] is None:
                return
            params = params | {"cursor": page["next_cursor"]}


def _read(response: httpx.Response) -> Any:
    try:
        body = None if response.status_code == 204 else response.json()
    except ValueError:
        raise KlondikeError(response.status_code, {}) from None
    if not response.is_success:
        raise KlondikeError(response.status_code, body if isinstance(body, dict) else {})
    return body
