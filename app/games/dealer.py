"""Choosing the deal of a new game."""

from functools import partial
from typing import NamedTuple

from app.db.database import Database
from app.errors import InvalidError, UnavailableError
from app.games import graded
from app.games.rows import Origin
from app.games.schemas import NewGame
from app.games.store import Deal
from app.rulebook.encoding import encode_rules
from app.rulebook.schemas import asked_rules, chosen_rules
from app.scheduling.long_work import run_long
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.blind.deals import Label, find_graded_seed, find_winnable_seed
from klondike_engine.formats.greenfelt import greenfelt_deck
from klondike_engine.formats.pysol import pysol_deck
from klondike_engine.formats.reader import read_deal
from klondike_engine.messages import Listed, Message
from klondike_engine.rules.cards import STANDARD
from klondike_engine.rules.game import MAX_MOVES_IN_GAME
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import parse_seed, random_seed, shuffled

_WINNABLE_SECONDS = 3
_GRADED_SECONDS = 8
_REFILL_SECONDS = 2
_TURN_SECONDS = 0.1


def seeded_deal(rules: Rules, seed: str, origin: Origin) -> Deal:
    return Deal(
        rules, shuffled(rules.layout.pack.cards, seed), origin, seed, seed_is_secret=origin not in ("chosen", "offline")
    )


def refuse_two_deals(**sources: object) -> None:
    if len(given := [name for name, value in sources.items() if value is not None]) > 1:
        message = Message("{fields} each choose the deal, so give only one of them.", fields=Listed(given))
        raise InvalidError("invalid_request", message)


class Dealer(NamedTuple):
    database: Database
    solver: SolverPool
    settings: Settings

    async def choose(self, choice: NewGame, owner: str) -> Deal:
        refuse_two_deals(
            seed=choice.seed,
            deck=choice.deck,
            pysol=choice.pysol,
            greenfelt=choice.greenfelt,
            **({"grade": choice.grade} if choice.grade else {"winnable": choice.winnable or None}),
        )
        rules = chosen_rules(choice.rules)
        if choice.grade is not None:
            return await self.graded(rules, choice.grade, owner)
        if choice.seed is not None:
            return seeded_deal(rules, parse_seed(choice.seed), "chosen")
        if choice.deck is not None:
            game = await run_long(read_deal, choice.deck, asked_rules(choice.rules), MAX_MOVES_IN_GAME)
            return Deal(game.rules, game.deck, "chosen")
        for number, deck_of in ((choice.pysol, pysol_deck), (choice.greenfelt, greenfelt_deck)):
            if number is not None:
                if rules.layout.pack is not STANDARD:
                    raise InvalidError(
                        "invalid_rules", Message("A game number deals 52 cards, and this game needs more.")
                    )
                return Deal(rules, deck_of(str(number)), "chosen")
        return await self.winnable(rules, owner) if choice.winnable else seeded_deal(rules, random_seed(), "random")

    async def winnable(self, rules: Rules, owner: str = "server") -> Deal:
        """Searches in short turns. Under most rules the first is enough, so only that one is in the quick lane."""
        search = partial(self.solver.run, find_winnable_seed, rules, self.settings.budget(_TURN_SECONDS, "quick"))
        # It comes out of the rules' share, so that a crowd asking for rare deals stands in the way only once.
        seed = await search(owner=encode_rules(rules))
        for _ in range(1, round(_WINNABLE_SECONDS / _TURN_SECONDS)):
            seed = seed or await search(owner=owner, lane="slow")
        if seed is None:
            message = Message("No deal was proven winnable under these rules in time. Try again.")
            raise UnavailableError("no_winnable_deal", message)
        return seeded_deal(rules, seed, "winnable")

    async def graded(self, rules: Rules, grade: Label, player_id: str) -> Deal:
        """From those kept ready. Only under rules that have none is the deal searched for while the player waits."""
        shelf = graded.shelf_for(rules, grade)
        if shelf and (taken := await self.database.write(graded.take_seed, shelf, player_id)):
            return seeded_deal(rules, taken.seed, "winnable")._replace(dealt_before=taken.dealt_before, grade=grade)
        budget = self.settings.budget(_GRADED_SECONDS)
        seed = await self.solver.run(find_graded_seed, rules, grade, budget, owner=player_id, lane="slow")
        if seed is None:
            message = Message("No deal of that difficulty was found under these rules in time. Try again.")
            raise UnavailableError("no_winnable_deal", message)
        if shelf:
            await self.database.write(partial(graded.add_seed, times_dealt=1), shelf, seed)
        return seeded_deal(rules, seed, "winnable")._replace(grade=grade)

    async def refill(self) -> None:
        """Search once for the kind of deal that there are fewest of."""
        if shelf := await self.database.read(graded.emptiest_shelf):
            search = partial(find_graded_seed, PRESETS[shelf.preset].rules, shelf.grade)
            budget = self.settings.budget(_REFILL_SECONDS, "background")
            if seed := await self.solver.run(search, budget, owner="grading", lane="background"):
                await self.database.write(graded.add_seed, shelf, seed)
