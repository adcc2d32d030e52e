"""However a table is written, the reader gives that table or refuses. It never gives another."""

import json
import random
import re
from contextlib import suppress
from itertools import chain, zip_longest

import pytest

from app.languages import LANGUAGES
from klondike_engine.errors import EngineError
from klondike_engine.formats.described import write_table
from klondike_engine.formats.reader import read_game, split_deals
from klondike_engine.formats.record import read_record
from klondike_engine.formats.tokens import meaningful, tokenize
from klondike_engine.messages import Message
from klondike_engine.rules.presets import PRESETS
from tests.engine.habits import SIGNS, Habits
from tests.engine.test_reader import (
    CARDS,
    DECK,
    FORMS,
    INPUTS,
    MID_GAME,
    MID_TEXT,
    MID_WASTE,
    PILES,
    POSITIONS,
    ROWS,
    START,
    STOCK,
    cut,
    labelled,
    marked,
    sheet,
    written,
)
from tests.samples import DATA, seeded_game
from tests.tables import hasty_game

SAMPLES = {file.name: file.read_text(encoding="utf-8") for file in sorted((DATA / "habits").iterdir())}
SEEDS = {
    "solver-board.txt": "report0-3",
    "top-first-marks.txt": "report2-2",
    "json-with-prefix.txt": "report4-13",
    "piles-7-to-1.txt": "report6-3",
    "card-a-row.csv": "report8-0",
    "stock-first.txt": "report10-7",
    "suit-first.txt": "report12-0",
    "court-letters.txt": "report14-0",
    "red-heart.txt": "report16-0",
    "uneven-lines.txt": "report18-0",
}


@pytest.mark.parametrize("name", SEEDS)
def test_a_sample_is_the_deal_of_its_seed(name):
    assert read_game(SAMPLES[name]).deck == seeded_game("draw3", SEEDS[name]).deck


@pytest.mark.parametrize("name", ["waste-named.txt", "position-labels.txt"])
def test_a_sample_is_its_position(name):
    assert read_game(SAMPLES[name]).position == MID_GAME


def is_ordinary(habits, game):
    """Whether it must be read. The others have an unknown label, a line cut mid-phrase, or two meanings."""
    is_cut = habits.width and (habits.width < 72 or habits.spelling == "words" or "word" in habits.marks)
    may_be_rows = habits.top_first and habits.from_the_right and not habits.has_numbers
    is_unsure = game.version and (habits.top_first or (habits.width and not habits.has_numbers))
    return not (habits.labels == "Dutch" or is_cut or may_be_rows or is_unsure)


def test_any_mix_of_habits_gives_that_table_or_is_refused_and_an_ordinary_one_is_read():
    chance, read = random.Random(0), 0
    deals = [seeded_game("draw3", seed) for seed in range(20)]
    games = deals + [list(hasty_game(deal, seed, 10 + 3 * seed))[-1] for seed, deal in enumerate(deals)]
    for _ in range(1200):
        habits, game = Habits.chosen(chance), chance.choice(games)
        if habits.tell(is_fresh=not game.version):
            text = habits.write(game.position)
            try:
                assert write_table(read_game(text)) == write_table(game), text
                read += 1
            except EngineError:
                assert not is_ordinary(habits, game), text
    assert read > 600


def test_lines_of_any_lengths_are_a_deck_unless_they_could_be_piles():
    chance, outcomes = random.Random(0), []
    for _ in range(100):
        text = "".join(card + ("\n" if chance.random() < 0.12 else " ") for card in CARDS)
        with suppress(EngineError):
            outcomes.append(read_game(text).deck)
    assert set(outcomes) == {CARDS} and len(outcomes) >= 95


def solver_board(position, labels):
    piles = zip(position.down, position.up, strict=True)
    rows = [
        " ".join(position.waste[::-1]),
        *(" ".join(up[::-1]) + " " + "".join(f"-{card}" for card in down[::-1]) for down, up in piles),
        " ".join(position.stock),
        *(" ".join(cards[::-1]) for cards in position.foundations),
    ]
    return "".join(f"{label:>2}: {row}\n" for label, row in zip(labels, rows, strict=True)) + "Minimum Moves: 80"


@pytest.mark.parametrize(
    "labels",
    [range(13), ["WASTE ", *(f"TABLEAU {n}" for n in range(1, 8)), "STOCK ", "CLUBS", "DIAMONDS", "SPADES", "HEARTS"]],
)
def test_a_solvers_board_is_read_at_every_stage_of_a_game(labels):
    won = read_game(INPUTS["record-title.txt"])
    games = [won.at_version(version) for version in range(0, won.version + 1, 9)]
    boards = [solver_board(game.position, labels) for game in games]
    assert [write_table(read_game(board)) for board in boards] == list(map(write_table, games))
    assert [read_game(text).deck for _, text in split_deals("\n\n".join([boards[0]] * 3))] == [CARDS] * 3


def card_a_row(header, row):
    piles = enumerate([*PILES, STOCK], 1)
    rows = [
        row.format(pile=n, at=at, card=card, up=n == at < 8) for n, pile in piles for at, card in enumerate(pile, 1)
    ]
    return "\n".join([header, *rows[::-1]])


TOP_FIRST = [pile[::-1] for pile in PILES]
STOCK_LINE, JSON = f"\nStock: {' '.join(STOCK)}", INPUTS["solvitaire.json"]


def top_first(line):
    return "\n".join(f"Pile {n}: {line(pile[0], pile[1:])}" for n, pile in enumerate(TOP_FIRST, 1)) + STOCK_LINE


READ = {
    "JSON in backticks": f"Try `{JSON.strip()}` today",
    "JSON in a mail": re.sub("(?m)^", "> ", JSON),
    "JSON with ranks as numbers": JSON.replace('"A', '"1')
    .replace('"J', '"11')
    .replace('"Q', '"12')
    .replace('"K', '"13'),
    "a list under an order": "top card first\n" + json.dumps([*TOP_FIRST, STOCK]),
    "columns in any order": card_a_row("card;pile;position", "{card};{pile};{at}"),
    "a row for each pile": "Pile,Card 1,Card 2,Card 3,Card 4,Card 5,Card 6,Card 7\n"
    + written(labelled("{}", PILES), within=",")
    + STOCK_LINE,
    "a list for each pile": written(labelled("Pile {}:", [[json.dumps(pile)] for pile in PILES])) + STOCK_LINE,
    "numbers with a point": card_a_row("pile,position,card", "{pile}.0,{at}.0,{card}"),
    "a first row in small letters": sheet([(column[0].lower(), *column[1:]) for column in [*PILES, STOCK]]),
    "a deck from an address": DECK.replace(" ", "+"),
    "a deck in braces": "Deck 2: {" + DECK.replace(" ", ", ") + "}\n52 cards",
    "JSON wrapped anywhere": JSON.replace(" ", "\n"),
    "quoted cells": card_a_row('"Position","Karte","Stapel"', '"{at}","{card}","{pile}"'),
    "a column of faces": card_a_row("pile,row,rank,suit,face_up", "{pile},{at},{card[0]},{card[1]},{up}"),
    "a table as it is drawn": written(zip_longest(*marked(START.position), fillvalue="    ")) + STOCK_LINE,
    "columns counted down": sheet(labelled("{}", PILES)[::-1]) + STOCK_LINE,
    "numbered rows": written(labelled("Row {}:", ROWS)) + STOCK_LINE,
    "a column that counts the rows": card_a_row(",pile,position,card", "7,{pile},{at},{card}"),
    "columns with other names": card_a_row("ID,Location,Card No,Card", "7,{pile},{at},{card}"),
    "columns between spaces": card_a_row("card position pile", "{card} {at} {pile}"),
    "a deck cut into ranks and suits": "rank,suit\n" + written(CARDS, within=","),
    "JSON after a deal's number": f"Deal #12: {JSON}",
    "an indented mail": re.sub("(?m)^", "   > ", INPUTS["piles-labelled.txt"]),
    **{f"the title {word}": f"{word}\n{DECK}" for word in ("Hearts", "Home", "Pass", "Talon", "Waste")},
    "a deck in dealing order": f"Deck, in dealing order: {DECK}",
    "a word before each card": top_first(lambda top, rest: ", down ".join([top, *rest])),
    "spaced dashes all through": written([*PILES, STOCK], within=" - "),
    "a stock under its order": f"{written(PILES)}\nStock, last drawn first\n{' '.join(STOCK[::-1])}",
    "a stock turned round": f"{written(PILES)}\nStock (bottom first): {' '.join(STOCK[::-1])}",
    "a heading with an order": f"{STOCK_LINE}\nTableau (top first):\n{written(TOP_FIRST)}",
    "stars on the top cards": top_first(lambda top, rest: " ".join([f"{top}*", *rest])),
    "dashes that only separate": written(labelled("Pile {}:", [["-".join(pile)] for pile in PILES])) + STOCK_LINE,
    "the page's own labels": written(
        chain(
            *(((f"{n}列目・裏向き：", *pile[:-1]), (f"{n}列目・表向き：", pile[-1])) for n, pile in enumerate(PILES, 1))
        )
    )
    + STOCK_LINE,
}
REFUSED = {
    "JSON with no braces": JSON.strip()[1:-1],
    "YAML": JSON.replace('"', "").strip("{}\n"),
    "JSON with bare keys": JSON.replace('"tableau piles"', "tableauPiles").replace('"stock"', "stock"),
    "an order in a sentence": f"The first card in each pile lies uppermost\n{written(TOP_FIRST)}{STOCK_LINE}",
    **{f"{sign!r} in the piles alone": written(TOP_FIRST, within=sign) + STOCK_LINE for sign in (" - ", " /", " = ")},
    "no header": card_a_row("", "{card},{pile},{at}"),
    "an order that may mean either": f"Piles, top to bottom\n{written(TOP_FIRST)}{STOCK_LINE}",
    "an order in a remark": f"I typed them top card first\n{written(TOP_FIRST)}{STOCK_LINE}",
    "an unknown mark": top_first(lambda top, rest: " ".join([top, *(f"~{card}" for card in rest)])),
    "a separator as a mark": top_first(lambda top, rest: f"{top} = {' '.join(rest)}"),
    "rows, or piles from the right": written(pile[::-1] for pile in marked(START.position)[::-1]) + STOCK_LINE,
    "piles from the right, unmarked": f"Piles:\n{written(PILES[::-1])}{STOCK_LINE}",
    "the stock first, unlabelled": written([*cut(STOCK, 8), *cut(CARDS[:28], 7)]),
    "the stock among the piles": written([*PILES[:3], STOCK, *PILES[3:]]),
    "a link as a mark": top_first(lambda top, rest: " ".join([f"+{top}", *rest])),
    "a stock, or a title": f"Stock\n{INPUTS['talon.txt']}",
    "unknown headings": f"Voorraad\n{written(cut(STOCK, 13))}\nTafel\n{written(cut(CARDS[:28], 13))}",
    "a waste with no label": MID_TEXT.replace("Waste: ", ""),
    "two stocks": MID_TEXT.replace("Waste", "Stock"),
    "a wrong count": MID_TEXT.replace("Stock", "Stock (12 cards)"),
    "a game number": f"Game 4711\n{DECK}",
}


@pytest.mark.parametrize("name", READ)
def test_a_rarer_form_is_read(name):
    assert read_game(READ[name]).deck == CARDS
    assert [read_game(text).deck for _, text in split_deals(READ[name])] == [CARDS]


def test_an_unknown_column_is_named():
    with pytest.raises(EngineError, match="Line 1: 'depth'"):
        read_game(card_a_row("pile,depth,card", "{pile},{at},{card}"))


@pytest.mark.parametrize("name", REFUSED)
def test_what_could_be_another_table_is_refused(name):
    with pytest.raises(EngineError):
        read_game(REFUSED[name])


def test_words_turn_a_waste_round():
    text = MID_TEXT.replace(f"Waste: {MID_WASTE}", f"Waste (top first): {' '.join(MID_GAME.waste[::-1])}")
    assert read_game(text).position == MID_GAME


GAME_NUMBERS = ["Game: 4711", "Game: 4711, draw 3", "Seed: 4711", "4711", "PySol #24", "ms11982", "Game " + "7" * 20]


@pytest.mark.parametrize("line", [*GAME_NUMBERS, "?? ?? 7H", '{"deck": "7H', "7H 8X"])
@pytest.mark.parametrize("name", ["deck.txt", "solvitaire.json", "piles-labelled.txt"])
def test_a_line_between_deals_is_never_dropped(name, line):
    outcomes = []
    for _, text in split_deals(f"{INPUTS[name]}{line}\n{INPUTS[name]}"):
        with suppress(EngineError):
            outcomes.append(None)
            outcomes[-1] = read_game(text).deck
    assert outcomes == [CARDS, None, CARDS]


def test_a_remark_on_the_order_holds_for_every_deal_beneath_it():
    text = "Piles are top card first\n" + f"{written([*TOP_FIRST, STOCK])}\n" * 2
    assert [read_game(each).deck for _, each in split_deals(text)] == [CARDS] * 2


@pytest.mark.parametrize("preset", PRESETS)
def test_a_written_table_reads_back_the_same(preset):
    deal = seeded_game(preset, 1)
    assert read_game(write_table(deal), deal.rules).deck == deal.deck
    for game in list(hasty_game(deal, 1, 120))[::10]:
        again = read_game(write_table(game), game.rules)
        assert write_table(again) == write_table(game)
        assert again.position[:6] == game.position[:6] and again.legal_moves() == sorted(
            {*game.legal_moves()} - {"undo"}
        )


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=lambda language: language.code)
def test_the_sites_own_words_are_known(language):
    def kinds(key, **values):
        tokens = meaningful(tokenize(Message(key, **values).say(language), 1))
        return {token.value or token.kind.replace("talon", "stock") for token in tokens} - {"cards"}

    meanings = {"Stock": "stock", "Waste": "waste", "Foundations": "home", "Deck": "deck", "Pass": "pass"}
    for key, meaning in (meanings | {"Pass through the stock": "pass"}).items():
        assert kinds(key) == {meaning}
    assert kinds("Reserve {number}", number=2) == {"reserve", "2"}
    for face in ("down", "up"):
        assert kinds(f"Pile {{number}}, face {face}", number=2) == {"pile", "2", face}
    courts = {"A": "Ace", "J": "Jack", "N": "Knight", "Q": "Queen", "K": "King"}
    for suit, word in zip("CDHS", ("clubs", "diamonds", "hearts", "spades"), strict=True):
        for rank, name in courts.items():
            assert kinds("{rank} of {suit}", rank=Message(name), suit=Message(word)) == {rank + suit}
    letters = {rank: language.catalogue.pgettext(f"letter of the {name}", rank) for rank, name in courts.items()}
    for preset in ("draw3", "tarot-run"):
        game = seeded_game(preset, 1)
        cards = (card if card[0] == "M" else letters.get(card[0], card[0]) + SIGNS[card[1]] for card in game.deck)
        assert read_game(" ".join(cards), game.rules).deck == game.deck


def mangled(text, chance, pieces):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *chance.sample(pieces, 2)]) + text[at + chance.choice([0, 0, 1, 3, 40]) :]
    return text


def test_nothing_but_a_refusal_is_raised(seed=0, tries=500):
    chance = random.Random(seed)
    texts = [
        t for t in chain(*(each.values() for each in (FORMS, POSITIONS, INPUTS, SAMPLES, READ))) if isinstance(t, str)
    ]
    pieces = [*set(re.findall(r"\w{1,12}|\W", " ".join(texts))), *"\n\n\n\0\ud800İı²٣", "null", "9" * 30, "[" * 2000]
    pieces.sort()
    for _ in range(tries):
        text, rules = mangled(chance.choice(texts), chance, pieces), chance.choice(list(PRESETS.values())).rules
        for read in (
            lambda text=text: read_game(text),
            lambda text=text, rules=rules: [read_game(each, rules) for _, each in split_deals(text, rules)],
            lambda text=text: read_record(text.encode(errors="replace"), 5000) if "record" in text else None,
        ):
            try:
                read()
            except EngineError as refusal:
                assert len(str(refusal)) < 500
