"""A real server under a clock that moves only when it is told, with deals that follow from one seed."""

import random
import re
from functools import cache

from sqlalchemy import select

from app.db.schema import metadata
from app.errors import UnavailableError
from klondike_engine.blind.deals import choose_daily_seed, find_winnable_seed
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve
from tests.callers import Guest, Visitor, ok, peek, secret_deal
from tests.in_process import InProcessServer, ThreadSolver
from tests.moderation.moderators import Moderator
from tests.simulation.model import Model, Person, Play

_CARD = re.compile(r'"([2-9TJQKA][CDHS])(?:-\w+)?"')
_SEED_OR_DECK = re.compile(r"\b(?:[0-9a-f]{32}|(?:\w[CDHS] ){51}\w[CDHS])\b")
_EASY = Budget(seconds=60, memory_mb=1)  # only the memory runs out, which it does alike on any machine


@cache
def _line(rules, seed):
    return solve(rules, Game.from_seed(rules, seed).position, _EASY).moves


class _SeededSolver(ThreadSolver):
    def __init__(self, seed):
        self._chance = random.Random(f"deals {seed}")

    async def run(self, function, *arguments, lane="quick", **_):
        if function in (find_winnable_seed, choose_daily_seed):
            return self.winnable_seed(arguments[0])
        if lane != "quick":
            raise UnavailableError("solver_busy", Message("The simulation has no time for that."))
        return await super().run(function, *arguments)

    def winnable_seed(self, rules):
        while not _line(rules, seed := f"{self._chance.getrandbits(128):032x}"):
            pass
        return seed


class _Server(InProcessServer):
    time = 0

    def now(self):
        return self.time


class Site:
    """The server, the model of it, and the dice. Every reply is searched for what it must not tell."""

    def __init__(self, seed, folder, database_url, now):
        self.chance = random.Random(seed)
        self.model = Model(now)
        self.server = _Server(folder, database_url)
        self.server.time, self.server.solver = now, _SeededSolver(seed)
        self._names = 0
        self._unsearched = []
        self.start()
        self.moderator = self._watched(Moderator(self.server), None)
        self.visitor = self._watched(Visitor(self.server), None)

    def start(self):
        self.server.start()
        self._note_date()

    def pass_time(self, milliseconds, is_running=True):
        self.model.advance_to(self.model.now + milliseconds)
        self.server.time = self.model.now
        if is_running:
            self._note_date()

    def _note_date(self):
        if self.model.today not in self.model.dates_served:
            self.model.dates_served.add(self.model.today)
            self.model.daily(self.model.today, "draw3")  # so that a month has enough dailies for a trophy
            ok(Visitor(self.server).get("/dailies/today/draw3"))

    def new_name(self):
        self._names += 1
        return f"Tester {self._names:04}"

    def new_person(self):
        name = self.new_name()
        client = Guest(self.server, name)
        person = Person(client, client.id, name, aliases=[name])
        self.model.people.append(person)
        self._watched(client, person)
        return person

    def new_play(self, person, game_id, kind, began_at, deadline, deal=None, practises=None):
        game, seed = secret_deal(self.server, {"id": game_id})
        seed = seed or next(iter(deal.plays.values())).seed  # a challenge has only its maker's
        play = Play(
            game_id, person, game, seed, list(_line(game.rules, seed)), kind, began_at, deadline, deal, practises
        )
        play.look()
        person.plays.append(play)
        if deal:
            deal.plays[person] = play
        self.get(person, f"/games/{game_id}")  # to be searched while nearly every card is unseen
        return play

    def traces_of(self, person):
        """The tables that hold their id or any of their names."""
        marks = [person.id, *person.aliases]
        dumps = {table.name: repr(peek(self.server, select(table))).lower() for table in metadata.sorted_tables}
        return [name for name, dump in dumps.items() if any(mark.lower() in dump for mark in marks)]

    def get(self, person, path, **query):
        return ok((person.client if person else self.visitor).get(path, params=query))

    def _watched(self, client, person):
        client.event_hooks["response"] = [lambda reply: self._search(reply, person)]
        return client

    def _search(self, reply, reader):
        text, request = reply.read().decode(), reply.request
        where = f"{request.method} {request.url.path}"
        assert reply.status_code < 500, f"{where}: {text}"
        for person in self.model.people:
            for mark in [person.id, *person.aliases] if person.deleted else []:
                assert mark not in text, f"{where} tells of the deleted {person.name}"
        if request.method == "GET":
            self._search_for_cards(text, reader, where)
        else:
            self._unsearched.append((text, reader, where))

    def end_step(self):
        """The model has now heard what the step's requests did, so their replies can be searched too."""
        while self._unsearched:
            self._search_for_cards(*self._unsearched.pop())

    def _search_for_cards(self, text, reader, where):
        shown, deals = set(), set(_SEED_OR_DECK.findall(text))
        for play in self.model.plays() if deals else reader.plays if reader else []:
            if play.kind == "challenge":  # others know its deck
                is_secret = not play.is_over and play.person is reader
            elif play.practises:  # from the close, even someone who is still playing it may know the deal
                is_secret = self.model.now < self.model.dailies[play.practises].closes_at
            else:
                is_secret = not play.is_over or (play.deal and play.deal.status(self.model.now) != "finished")
            assert not (is_secret and deals & {play.seed, " ".join(play.game.deck)}), f"{where} tells a secret deal"
            if play.person is reader and play.id in text:
                shown |= play.seen if is_secret else set(play.game.deck)
        assert set(_CARD.findall(text)) <= shown, f"{where} shows unseen cards"
