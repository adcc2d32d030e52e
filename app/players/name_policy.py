"""Which names a player may take. Only a new name is judged, so a stored one is always kept."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import filterfalse

import regex

from app.db.database import Database
from app.db.transaction import Transaction
from app.errors import InvalidError
from app.players.lookalikes import in_latin_letters, outline_of, shape_of, words_in
from app.players.names import NOT_A_NAME, name_key, parse_name
from app.players.queries import Player, list_moderators, list_replaced_names
from app.scheduling.long_work import run_long
from app.settings import Settings
from klondike_engine.messages import Message, Paragraph

_OFFICIAL = Message("It could be taken for the site's own, or for one of its staff.")
_REPLACED = Message("A moderator has replaced it, or one like it. Choose another.")
_ABUSIVE = Message("It has a word that this site keeps off its boards.")
_LINK = Message("It looks like a web or email address. Put a space after any full stop.")

# Each list has the words of all the site's languages, with no accents.
# Reserved wherever they stand as a word.
_TITLES = """admin admins administrator administrators administratorin administrador administradora administradores
administrateur administratrice sysadmin sysop webmaster moderator moderators moderatorin moderatoren moderador
moderadora moderadores moderateur moderateurs moderatrice official offiziell offizielle offizieller oficial officiel
officielle betreiber betreiberin seitenbetreiber exploitant"""
# Likewise in a player's name. A match may well be the staff's.
_BADGES = "mod mods staff support soporte suporte"
# Reserved as the first word of a player's name.
_RANKS = "operator operador operadora operateur operatrice moderation moderacion moderacao"
# Japanese has no spaces. These let "unofficial", Stafford and Flagstaff through.
_JAPANESE_TITLES = regex.compile("運営|管理者|管理人|モデレータ|(?<!非)公式")
_JAPANESE_BADGES = regex.compile("事務局|サポート|(?<!フラッグ)スタッフ(?!ォ)")
# Reserved alone, or with no other words than these, the fillers and the particles.
_ROLES = """klondike house system server root deleted security haus hausspieler verwaltung verwalter mitarbeiter
sicherheit casa sistema servidor seguridad seguranca adm maison systeme serveur securite assistance modo cpu システム
モデレーション removed entfernter geloschter expulsado eliminado retire supprime removido excluido
除外された 削除された"""
_FILLERS = """the team site player bot level game games solitaire help real head spieler hilfe equipo jugador ayuda
equipe joueur aide jogador ajuda チーム プレイヤー"""
_PARTICLES = {"a", "das", "der", "die", "el", "la", "le", "l", "o", "de", "del", "du", "da", "do", "ein", "un", "um"}

_LANGUAGES = ("english", "german", "spanish", "french", "portuguese", "japanese")
_MORE_ABUSE = ("hitler", "kkk", "fag", "chink", "sieg heil", "kill yourself", "dickhead", "wanker", "whore")
_ABUSE_WITHIN_WORDS = regex.compile(r"fuck|a(?:ss|rse)hole|faggot|(?<!s)nigger|hurensohn|(?:adolf|heil)hitler")
# The library's lists have these, but each is somebody's name, or an everyday word in some language.
_INNOCENT = """amador aranha ariano asno baiser bander bicha bimbo bite bitte bonze bosser burro busty butt camisinha
cerveja comer con cona concha conne cono consolo coon coons corno cumming dick domination drague escort folle fratze
gerbe gerber hardcore heroina heroína hoe hooker inferno infierno kike kimme lolita mama marica martillo meuf mose
mufti negro pau pedale pédale pede peter péter pinche pinto pipi pis poon quim ramera rosette saco santorum scat semen
shibari shota skeet snatch snowballing spunk tanche teuf tit torneira trio twinkie veado verga veuve xana zizi bissexual
heterosexual homosexual lesbica lésbica 3p bs cu mf sm xx いたずら カント フック ラバー ファンタジー 女王様 ユダヤ人"""

_MORE_DOMAINS = ["app", "bet", "casino", "club", "dev", "link", "live", "online", "site", "store", "top", "vip", "xyz"]
_INITIALS = regex.compile(r"\b(?:\p{Lu}\p{Ll}?|Mrs)\.(?=\p{Lu}(?:\p{Ll}|\b))")
_SPELT_OUT_LINK = regex.compile(r"://|\bwww\.|\w\s*(?:\sdot\s|[(\[](?:dot|\.)[)\]])\s*(?:com|net|org)\b", regex.I)
_NUMBERING = regex.compile(r"\d+$|^\d\d+|^[!|$@]+$|!+$")


def _listed(setting: str) -> tuple[str, ...]:
    return tuple(word for entry in setting.split(",") if (word := entry.strip().casefold()))


def _any_of(words: Iterable[str]) -> str:
    return "|".join(regex.escape(shape_of(in_latin_letters(word))) for word in words if word)


class NamePolicy:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        self._blocked, self._allowed = _listed(settings.blocked_words), _listed(settings.allowed_words)
        lists = _TITLES, _BADGES, _RANKS
        self._title, self._badge, self._rank = (regex.compile(_any_of(words.split())) for words in lists)
        site = "".join(words_in(in_latin_letters(settings.site_name)))
        official = _any_of([*" ".join([*lists, _ROLES]).split(), site])
        known = f"(?:{official}|{_any_of(_FILLERS.split())})"
        self._all_official = regex.compile(f"{known}*(?:{official}){known}*")

    async def parse_title(self, text: str, present: str | None = None) -> str:
        """The name of a match or a group."""
        name = parse_name(text)
        if name != present:
            _refuse(await run_long(partial(self.fault_in, is_player=False), name))
        return name

    async def parse_for(self, player: Player | None, text: str, *, in_match: bool = False) -> str:
        """A name for a player, or for one who is about to be made."""
        name = parse_name(text)
        if player is None or name != player.name:
            # Off the event loop, since the first call loads the word lists.
            _refuse(await run_long(self.fault_in, name))
            _refuse(await self._database.read(_clash, name, player and player.id, in_match))
        return name

    def fault_in(self, name: str, *, is_player: bool = True) -> Message | None:
        latin, plain = in_latin_letters(name), unicodedata.normalize("NFKC", name)
        if _has_link(latin):
            return _LINK
        if self._looks_official(latin, is_player) or self._has_japanese_title(plain, is_player):
            return _OFFICIAL
        return _ABUSIVE if self._is_abusive(plain, latin) else None

    def _looks_official(self, latin: str, is_player: bool) -> bool:
        for words in (words_in(latin), words_in(latin.lower())):
            words = [word for word in words if word.casefold() not in self._allowed]
            # A digit may be a number, as in Admin2, or a letter, as in H0us3.
            for reading in ([_NUMBERING.sub("", word) for word in words], list(filterfalse(str.isdigit, words))):
                shapes = [shape_of(word) for word in reading if word]
                nouns = [shape_of(word) for word in reading if word.casefold() not in _PARTICLES]
                if any(map(self._title.fullmatch, shapes)):
                    return True
                if is_player and any((*map(self._badge.fullmatch, shapes), *map(self._rank.fullmatch, shapes[:1]))):
                    return True
                if any(self._all_official.fullmatch("".join(each)) for each in (shapes, nouns)):
                    return True
        return False

    def _has_japanese_title(self, name: str, is_player: bool) -> bool:
        text = "".join(word for word in words_in(name) if word.casefold() not in self._allowed)
        return bool(_JAPANESE_TITLES.search(text) or (is_player and _JAPANESE_BADGES.search(text)))

    def _is_abusive(self, name: str, latin: str) -> bool:
        has_listed_word = _word_filter(self._blocked, self._allowed)
        for text in {name, latin, name.lower(), latin.lower()}:
            words = [_NUMBERING.sub("", word).lower() for word in words_in(text)]
            words = [word for word in words if word and word not in self._allowed]
            singular = [word.removesuffix("s") for word in words]
            if any(map(_ABUSE_WITHIN_WORDS.search, words)) or any(
                map(has_listed_word, map(" ".join, (words, singular)))
            ):
                return True
        return False


def _refuse(fault: Message | None) -> None:
    if fault is not None:
        raise InvalidError("invalid_name", Paragraph(NOT_A_NAME, fault))


def _clash(tx: Transaction, name: str, player_id: str | None, in_match: bool) -> Message | None:
    """Outside a match a moderator's very name passes here, to be refused as taken, as any account's is."""
    key = name_key(name)
    # Capitals have other lookalikes than small letters, and a replaced name is kept in small ones.
    outlines = {outline_of(name), outline_of(key)}
    if player_id and outlines & set(map(outline_of, list_replaced_names(tx, player_id))):
        return _REPLACED
    others = [each.name for each in list_moderators(tx) if each.id != player_id]
    if key in map(name_key, others):
        return _OFFICIAL if in_match else None
    return _OFFICIAL if outlines & set(map(outline_of, others)) else None


@cache
def _word_filter(blocked: tuple[str, ...], allowed: tuple[str, ...]) -> Callable[[str], bool]:
    """It matches whole words only, which is what lets Scunthorpe through."""
    from glin_profanity import Filter

    words = {"custom_words": [*_MORE_ABUSE, *blocked], "ignore_words": [*({*_INNOCENT.split(), *allowed} - {*blocked})]}
    is_profane: Callable[[str], bool] = Filter({"languages": _LANGUAGES, "detect_leetspeak": True, **words}).is_profane
    return is_profane


def _has_link(latin: str) -> bool:
    text = _INITIALS.sub(r"\g<0> ", latin.replace("。", "."))
    return bool(_SPELT_OUT_LINK.search(text)) or ("." in text and _link_finder()(text.replace("_", " ")))


@cache
def _link_finder() -> Callable[[str], bool]:
    from linkify_it import LinkifyIt

    has_link: Callable[[str], bool] = LinkifyIt(options={"fuzzy_ip": True}).tlds(_MORE_DOMAINS, True).test
    return has_link
