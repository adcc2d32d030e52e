"""What has happened on a site, and what follows from it by the docs. It knows nothing of `app`."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from math import floor
from operator import eq, gt, lt
from zoneinfo import ZoneInfo

from klondike_engine.rules.game import Game

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
DAILY_RULES = ("draw1", "draw3")
ONE_DAY = timedelta(days=1)


def date_at(instant, zone=None):
    return datetime.fromtimestamp(instant / 1000, ZoneInfo(zone) if zone else UTC).date()


def midnight(day):
    return (day - date(1970, 1, 1)).days * DAY


@dataclass(eq=False)
class Person:
    client: object = field(repr=False)
    id: str
    name: str
    guest: bool = True
    banned: bool = False
    deleted: bool = False
    public: bool = False
    zone: str | None = None
    first_zone: str | None = None
    aliases: list = field(default_factory=list, repr=False)
    """Every name that they have had, anywhere."""
    notices: list = field(default_factory=list, repr=False)
    plays: list = field(default_factory=list, repr=False)
    dismissed: set = field(default_factory=set, repr=False)
    """The games whose review they need no notice of."""
    celebrated: set = field(default_factory=set, repr=False)
    settings: dict = field(default_factory=dict, repr=False)


@dataclass(eq=False)
class Play:
    """One person's game."""

    id: str
    person: Person
    game: Game = field(repr=False)
    seed: str
    line: list = field(repr=False)
    """What is left of a winning line."""
    kind: str
    began_at: int
    deadline: int
    deal: "Deal | None" = field(default=None, repr=False)
    practises: tuple | None = None
    """The date and rules of the daily that it plays unranked."""
    status: str = "playing"
    ended_at: int | None = None
    zone_at_end: str | None = None
    hidden: bool = False
    code: str | None = None
    """Of its link, while it is shared."""
    seen: set = field(default_factory=set, repr=False)

    def look(self):
        position = self.game.position
        self.seen.update(position.waste, *position.up, *position.foundations)

    def end(self, status, now):
        self.status, self.ended_at, self.zone_at_end = status, now, self.person.zone
        if self.deal:
            self.deal.close_if_all_are_done(now)

    @property
    def is_over(self):
        return self.status != "playing"

    @property
    def counts(self):
        return self.is_over and not self.hidden and not self.person.banned

    @property
    def is_on_record_as_won(self):
        """A race is won only by its first winner."""
        rivals = self.deal.plays.values() if self.kind == "race" else []
        return self.status == "won" and not any(
            each.status == "won" and each.ended_at < self.ended_at for each in rivals
        )

    @property
    def cards(self):
        return self.game.position.cards_home

    @property
    def elapsed_ms(self):
        return self.ended_at - self.began_at

    @property
    def own_date(self):
        """A win is dated by its end, and any other game by its beginning."""
        zone = self.zone_at_end or self.person.first_zone
        return zone and date_at(self.ended_at if self.status == "won" else self.began_at, zone)

    def measure(self, by):
        return {"time": self.elapsed_ms, "moves": self.game.version, "score": -self.game.score()}[by]


@dataclass(eq=False)
class Deal:
    """A daily, or one deal of a match. A live one has no times until it is started."""

    opens_at: int | None = None
    closes_at: int | None = None
    is_live: bool = False
    plays: dict = field(default_factory=dict)

    def status(self, now):
        if self.opens_at is None or now < self.opens_at:
            return "waiting"
        return "running" if now < self.closes_at else "finished"

    def close(self, now):
        self.closes_at = now
        for play in self.plays.values():
            if not play.is_over:
                play.end("expired", now)

    def close_if_all_are_done(self, now):
        if self.is_live and all(play.is_over for play in self.plays.values()):
            self.closes_at = min(self.closes_at, now)

    def results(self):
        return [play for play in self.plays.values() if play.counts]


@dataclass(eq=False)
class Seat:
    state: str = "seated"
    name: str | None = None


@dataclass(eq=False)
class Match:
    id: str
    host: Person | None
    is_live: bool
    by: str
    best: int | None
    deals: list
    seats: dict = field(default_factory=dict)
    """By person, in the order of joining."""
    locked: bool = False
    kind: str = "match"

    @property
    def is_race(self):
        return self.kind in ("race", "quick")

    def status(self, now):
        stages = {deal.status(now) for deal in self.deals}
        return "finished" if stages <= {"finished"} else "waiting" if stages == {"waiting"} else "running"

    def seated(self):
        return [person for person, seat in self.seats.items() if seat.state == "seated"]

    def leave(self, person, now):
        if person not in self.seated() or self.is_race:  # a race is over within its step, and keeps its racers
            return
        plays = [deal.plays[person] for deal in self.deals if person in deal.plays]
        for play in plays:
            if not play.is_over:
                play.end("resigned", now)
        if plays:
            self.seats[person].state = "left"
        else:
            del self.seats[person]

    def places(self, deal):
        """Each person's rank and points."""
        order = {
            play.person: (-play.cards, play.measure(self.by) if play.status == "won" or self.kind == "race" else 0)
            for play in deal.results()
        }
        found = {}
        for person, own in order.items():
            beaten, tied = sum(own < other for other in order.values()), sum(own == other for other in order.values())
            share = (1 + beaten + Fraction(tied - 1, 2)) / len(order)
            found[person] = len(order) - beaten - tied + 1, floor(100 * share + Fraction(1, 2))
        return found

    def totals(self):
        places, found = [self.places(deal) for deal in self.deals], {}
        for person, seat in self.seats.items():
            points = sorted((each[person][1] for each in places if person in each), reverse=True)
            if points or (seat.state == "seated" and not person.banned):
                found[person] = sum(points[: self.best])
        return found


@dataclass(eq=False)
class Group:
    id: str
    invite: str
    owner: Person
    members: list

    def lose(self, person):
        self.members.remove(person)
        if person is self.owner and self.members:
            self.owner = self.members[0]


@dataclass
class Model:
    now: int
    people: list = field(default_factory=list)
    dailies: dict = field(default_factory=dict)
    """By date and rules."""
    matches: list = field(default_factory=list)
    groups: list = field(default_factory=list)
    dates_served: set = field(default_factory=set)

    @property
    def today(self):
        return date_at(self.now)

    def present(self):
        return [person for person in self.people if not person.deleted]

    def plays(self):
        return [play for person in self.people for play in person.plays]

    def daily(self, day, rules):
        return self.dailies.setdefault((day, rules), Deal(midnight(day), midnight(day) + DAY + HOUR))

    def advance_to(self, now):
        due = [play for play in self.plays() if not play.is_over and play.deadline <= now]
        for play in sorted(due, key=lambda play: play.deadline):
            play.end("expired", play.deadline)
        self.now = now

    def dailies_of(self, person):
        return {key: deal.plays[person] for key, deal in sorted(self.dailies.items()) if person in deal.plays}

    def wins_of(self, person):
        """For each daily, the best kind of win and its game."""
        attempts = self.dailies_of(person).items()
        wins = {key: ("ranked", play) for key, play in attempts if play.status == "won" and not play.hidden}
        unranked = [play for play in person.plays if play.practises and play.status == "won"]
        for play in sorted(unranked, key=lambda play: play.ended_at):
            is_in_time = play.ended_at < self.dailies[play.practises].closes_at
            wins.setdefault(play.practises, ("further_try" if is_in_time else "archive", play))
        return wins

    def months(self, person):
        """The level of each month that has one. Gold needs the month's last day to have come."""
        won, levels = {day for day, _ in self.wins_of(person)}, {}
        for month in {f"{day:%Y-%m}" for day in won}:
            had = {day for day in [self.today, *(day for day, _ in self.dailies)] if f"{day:%Y-%m}" == month}
            count, is_whole = len(had & won), had <= won and f"{self.today + ONE_DAY:%Y-%m}" > month
            if count >= 10:
                levels[month] = "bronze" if count < 20 else "gold" if is_whole else "silver"
        return levels

    def reviews_to_tell(self, person):
        latest = {
            rules: play
            for (day, rules), play in self.dailies_of(person).items()
            if play.deal.closes_at <= self.now and (self.today - day).days <= 14
        }
        return [play for play in latest.values() if play not in person.dismissed and not person.banned]

    def is_secret(self, play):
        """Whether a stranger may not yet see a finished game."""
        deals = [self.dailies[play.practises]] if play.practises else [play.deal] if play.deal else []
        for deal in (match.deals[0] for match in self.matches if match.kind == "challenge" and play.kind != "daily"):
            own = deal.plays.get(play.person)
            deals += [deal] if own and own.is_over and own.game.deck == play.game.deck else []
        return any(deal.status(self.now) != "finished" for deal in deals)

    def meetings(self, one, other):
        """How each deal that both played went for the first."""
        dailies = [self.board(*key, "score") for key in self.dailies]
        ranks = {
            "dailies": [{play.person: rank for rank, play in enumerate(board)} for board in dailies],
            "matches": [
                {person: rank for person, (rank, _) in match.places(deal).items()}
                for match in self.matches
                for deal in match.deals
            ],
        }
        tests = {"won": lt, "lost": gt, "tied": eq}
        return {
            kind: {
                name: sum(test(board[one], board[other]) for board in boards if {one, other} <= board.keys())
                for name, test in tests.items()
            }
            for kind, boards in ranks.items()
        }

    def board(self, day, rules, by, among=None):
        plays = [play for play in self.daily(day, rules).results() if not play.person.deleted]
        plays = [play for play in plays if among is None or play.person in among]
        return sorted(plays, key=lambda play: (-play.cards, play.measure(by), play.elapsed_ms, play.ended_at))

    def standings(self, rules, is_in_period, among=None):
        """Each person's points, games, wins and time."""
        found = {}
        for day in {day for day, _ in self.dailies if is_in_period(day)}:
            for play in self.board(day, rules, "score", among):
                won = play.status == "won"
                added = (100 if won else play.cards, 1, won, play.elapsed_ms)
                found[play.person] = tuple(map(sum, zip(found.get(play.person, (0, 0, 0, 0)), added, strict=True)))
        return found

    def streak(self, person):
        """The current one and the longest."""
        dailies = self.dailies_of(person)
        wins = {key: play for key, (kind, play) in self.wins_of(person).items() if kind != "archive"}
        still_open = min([self.today, *(day for (day, _), play in dailies.items() if self.now < play.deal.closes_at)])

        def was_down(day):
            return day < self.today and day not in self.dates_served

        counts = [_runs({day for day, _ in wins}, still_open, was_down)]
        if person.zone:
            offset = datetime.fromtimestamp(self.now / 1000, ZoneInfo(person.zone)).utcoffset().total_seconds()
            other = timedelta(days=(offset < 0) - (offset > 0))  # the second date that one of their days overlaps
            won_on, today = {play.own_date for play in wins.values()}, date_at(self.now, person.zone)
            counts += [_runs(won_on, today, was_down, lambda day: was_down(day + other))]
        return tuple(map(max, zip(*counts, strict=True)))


def _runs(won_on, still_open, *excuses):
    """Walks through the days. One excuse must cover the whole of a gap."""
    run, longest, gap = 0, 0, []
    day, last = min(won_on, default=still_open), max([still_open - ONE_DAY, *won_on])
    while day <= last:
        if day in won_on:
            run = 1 + run * any(all(map(excuse, gap)) for excuse in excuses)
            longest, gap = max(longest, run), []
        else:
            gap.append(day)
        day += ONE_DAY
    return run * any(all(map(excuse, gap)) for excuse in excuses), longest
