"""Every word that the reader knows, by meaning. Case and accents do not count, and a space may be a dash or nothing.

The site's own words and court letters are here in all its languages. A test holds them to the translations.
"""

RANKS = {
    "A": "a, 1, ace, ass, as, エース",
    **{str(rank): f"{rank}, {word}" for rank, word in enumerate(("two", "three", "four", "five"), 2)},
    **{str(rank): f"{rank}, {word}" for rank, word in enumerate(("six", "seven", "eight", "nine"), 6)},
    "T": "t, 10, ten",
    "J": "j, b, v, 11, jack, bube, jota, valet, valete, ジャック",
    "N": "n, c, knight, ritter, caballero, cavalier, cavaleiro, ナイト",
    "Q": "q, d, 12, queen, dame, reina, dama, クイーン",
    "K": "k, 13, king, könig, rey, roi, rei, キング",
    "R": "r",  # the French King, but beside a K the German Knight
}
SUITS = {
    "C": "club, clubs, kreuz, tréboles, trèfle, paus, クラブ",
    "D": "diamond, diamonds, karo, diamantes, carreau, ouros, ダイヤ",
    "H": "heart, hearts, herz, corazones, cœur, coeur, copas, ハート",
    "S": "spade, spades, pik, picas, pique, espadas, スペード",
}
WORDS = {
    # Labels
    "pile": "pile, piles, pile no, column, columns, col, stack, stapel, spalte, spalten, columna, columnas, pila, "
    "montón, colonne, colonnes, coluna, colunas, pilha, 列目, 列",
    "tableau": "tableau, tableau pile, tableau piles, spielfeld, tablero, mesa, 場札",
    "row": "row, rows, reihe, fila, rangée, linha",
    "stock": "stock, stock pile, draw pile, vorrat, nachziehstapel, reststapel, mazo, pioche, monte, estoque, 山札",
    "talon": "talon",
    "deck": "deck, pack, kartenfolge, baraja, paquet, baralho, デッキ",
    "waste": "waste, waste pile, discard, discards, discard pile, ablage, ablagestapel, descarte, défausse, 捨て札",
    "home": "foundation, foundations, foundation pile, foundation piles, home, zielstapel, base, bases, fondation, "
    "fondations, fundação, fundações, 組札, の組札, " + ", ".join(SUITS.values()),
    "reserve": "reserve, reserves, reserva, 予備札",
    "pass": "pass, pass through the stock, durchgang, durchgang durch den talon, pasada, pasada del mazo, passage, "
    "passage de la pioche, passada, passada pelo monte, 周回, 山札の周回",
    # Which way up cards lie, and which end of a pile is written first
    "down": "down, face down, hidden, verdeckt, boca abajo, face cachée, cachées, oculta, ocultas, para baixo, 裏向き",
    "up": "up, face up, visible, offen, boca arriba, visibles, abertas, 表向き",
    "top": "top first, top card first, first card on top, next card first, face up first, face up card first, "
    "oberste zuerst, oberste karte zuerst",
    "bottom": "bottom first, bottom card first, bottom to top, bottom up, top last, top card last, last card on top, "
    "last card is on top, last card drawn first, last card is drawn first, last drawn first, unterste zuerst, "
    "unterste karte zuerst",
    # On a screen, the card at the top is the pile's bottom one.
    "unclear": "top to bottom, top down, top card, top cards, top one, on top, topmost, reverse, reversed, backwards, "
    "right to left, 7 to 1, from the end, from the right, from the top, last first, last card first, first card is, "
    "first card in, first card of, umgekehrt, oben, oberste, inverse, inverso, invertido, de arriba, "
    "dessus, de haut, de cima, topo, 逆順, 上から",
    # The heads of a sheet with a row for each card
    "cards": "card, cards, karte, karten, carta, cartas, carte, cartes, カード, 枚",
    "area": "area, location, zone",
    "position": "position, pos, index, order, slot, card no, card number, posición, posição, 位置",
    "rank": "rank, value",
    "suit": "suit",
    "face": "face, facing, state",
    "id": "id",
    "yes": "true, yes",
    "no": "false, no",
    # The rest
    "game": "game, pysol, pysolfc, green felt, spiel, partie, partida, juego, jeu, jogo, ゲーム",
    "deal": "deal, seed, startwert, semilla, graine, semente, シード",
    "empty": "empty, none, leer, vacío, vacía, vide, vazio, vazia, 空",
    "unknown": "x, xx, null",
    "filler": "and, the, each, all, is, are, listed, written, from, with, number, nr, n°, de, in draw order, "
    "in drawing order, in dealing order, first card is drawn first",
}
LABELS = ("pile", "tableau", "row", "stock", "talon", "deck", "waste", "home", "reserve", "pass")
PROSE = ("ad", "ah", "as", "ca", "cd", "da", "dj", "ha", "sa", "st")
"""Spellings of cards that, in a sentence, are words."""
