"""Writing a table in any combination of people's habits."""

import textwrap
from typing import NamedTuple

SIGNS = dict(zip("CDHS", "♣♦♥♠", strict=True))
EMOJI = dict(zip("CDHS", ("♣\ufe0f", "♦\ufe0f", "❤\ufe0f", "♠\ufe0f"), strict=True))
SUIT_WORDS = dict(zip("CDHS", ("clubs", "diamonds", "hearts", "spades"), strict=True))
RANK_WORDS = {"A": "Ace", "T": "ten", "J": "Jack", "Q": "Queen", "K": "King"}


def _rank(card, **letters):
    return (letters | {"T": "10"}).get(card[0], card[0])


SPELLINGS = {
    "plain": str,
    "small": str.lower,
    "ten": lambda card: _rank(card) + card[1],
    "signs": lambda card: _rank(card) + SIGNS[card[1]],
    "emoji": lambda card: _rank(card) + EMOJI[card[1]],
    "sign first": lambda card: SIGNS[card[1]] + _rank(card),
    "letter first": lambda card: card[1].lower() + _rank(card),
    "numbers": lambda card: _rank(card, A="1", J="11", Q="12", K="13") + card[1],
    "German": lambda card: _rank(card, J="B", Q="D") + SIGNS[card[1]],
    "French": lambda card: _rank(card, J="V", Q="D", K="R") + SIGNS[card[1]],
    "words": lambda card: f"{RANK_WORDS.get(card[0], card[0])} of {SUIT_WORDS[card[1]]}",
}
# How a face-down card and a face-up one are written, then all the face-down and all the face-up cards of a pile.
MARKS = {
    "none": ("{}", "{}", "{}", "{}"),
    "angles": ("<{}>", "{}", "{}", "{}"),
    "squares": ("[{}]", "{}", "{}", "{}"),
    "one bracket": ("{}", "{}", "({})", "{}"),
    "dash": ("-{}", "{}", "{}", "{}"),
    "star before": ("*{}", "{}", "{}", "{}"),
    "star after": ("{}*", "{}", "{}", "{}"),
    "case": ("{}", "{}", "{}", "{}"),
    "bar": ("{}", "{}", "{}", "{}"),
    "words before": ("{}", "{}", "down {}", "up {}"),
    "words and colons": ("{}", "{}", "face down: {}", "face up: {}"),
    "words after": ("{}", "{}", "{} (down)", "{} (up)"),
    "a word each": ("{} (down)", "{}", "{}", "{}"),
}
# A pile, the stock, the waste, the foundations.
LABELS = {
    "none": ("", "", None, None),
    "talon board": ("", "Talon:", "Waste:", "Foundations:"),
    "English": ("Pile {}:", "Stock:", "Waste:", "Foundations:"),
    "no colons": ("Column {}", "Draw pile", "Discard", "Foundation"),
    "talon beside stock": ("Tableau #{} -", "Stock -", "Talon -", "Foundations -"),
    "short": ("t{}=", "deck=", "waste=", "home="),
    "numbers": ("{}:", "Stock (24 cards):", None, None),
    "list": ("{}.", "", None, None),
    "brackets": ("{})", "Stock:", "Waste:", "Foundations:"),
    "bullets": ("- **Pile {}:**", "- **Stock:**", "- **Waste:**", "- **Foundations:**"),
    "German": ("Stapel {}:", "Talon:", "Ablage:", "Zielstapel:"),
    "French": ("Colonne {} :", "Pioche :", "Défausse :", "Fondations :"),
    "Spanish": ("Columna {}:", "Mazo:", "Descarte:", "Bases:"),
    "Portuguese": ("Coluna {}:", "Monte:", "Descarte:", "Fundações:"),
    "Japanese": ("{}列目：", "山札：", "捨て札：", "組札："),
    "Dutch": ("Rij {}:", "Voorraad:", "Aflegstapel:", "Basis:"),
}
QUOTINGS = {
    "none": str,
    "mail": lambda text: "Ann wrote:\n" + textwrap.indent(text, "> ", lambda line: True),
    "fence": "```text\n{}\n```".format,
    "indent": lambda text: textwrap.indent(text, "    "),
    "title": "Can this be won?\n\n{}\n\nThanks!".format,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
}


class Habits(NamedTuple):
    spelling: str
    marks: str
    labels: str
    quoting: str
    between: str
    top_first: bool
    says_order: bool
    from_the_right: bool
    stock_first: bool
    width: int | None

    @classmethod
    def chosen(cls, chance):
        tables = (SPELLINGS, MARKS, LABELS, QUOTINGS, (" ", " ", ", ", ",", "\t", ";", "  ", " / "))
        switches = (chance.random() < 0.3 for _ in range(4))
        return cls(*(chance.choice(list(each)) for each in tables), *switches, chance.choice([None, None, 72, 30]))

    @property
    def has_numbers(self):
        return "{}" in LABELS[self.labels][0]

    def tell(self, is_fresh):
        """Whether the text says what the table is. Unmarked piles in another order are simply another deal."""
        has_marks = self.marks != "none" and (self.marks != "case" or self.spelling in ("plain", "ten", "numbers"))
        if not is_fresh:
            return has_marks and LABELS[self.labels][2] is not None and (self.has_numbers or not self.from_the_right)
        return has_marks or ((self.says_order or not self.top_first) and (self.has_numbers or not self.from_the_right))

    def write(self, position):
        pile, stock, waste, home = LABELS[self.labels]
        piles = [
            self._line(pile.format(number), self._pile(down, up), self.top_first and self.has_numbers)
            for number, (down, up) in enumerate(zip(position.down, position.up, strict=True), 1)
        ]
        rest = [self._line(stock, self._cards(position.stock))]
        if position.waste:
            rest.append(self._line(waste, self._cards(position.waste[:: -1 if self.top_first else 1]), self.top_first))
        if position.cards_home:
            rest.append(self._line(home, self._cards(cards[-1] for cards in position.foundations if cards)))
        piles = piles[::-1] if self.from_the_right else piles
        heading = ["Piles are listed top card first."] * (self.top_first and self.says_order and not self.has_numbers)
        lines = rest + heading + piles if self.stock_first else heading + piles + rest
        if self.width:
            lines = [textwrap.fill(line, self.width, expand_tabs=False, break_long_words=False) for line in lines]
        return QUOTINGS[self.quoting]("\n".join(lines))

    def _line(self, label, cards, is_turned=False):
        return f"{label} {'(top first) ' * (is_turned and self.says_order)}{cards or '-'}".strip()

    def _cards(self, cards, mark="{}"):
        return self.between.join(mark.format(SPELLINGS[self.spelling](card)) for card in cards)

    def _pile(self, down, up):
        step, (each_down, each_up, all_down, all_up) = -1 if self.top_first else 1, MARKS[self.marks]
        hidden, shown = self._cards(down[::step], each_down), self._cards(up[::step], each_up)
        hidden = hidden.lower() if self.marks == "case" else hidden
        halves = [hidden and all_down.format(hidden), shown and all_up.format(shown)]
        return (" | " if self.marks == "bar" else self.between).join(filter(None, halves[::step]))
