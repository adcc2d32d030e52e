"""Which names a player may take. Only a new name is judged, so a stored one is always kept."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from itertools import filterfalse

import regex

from app.errors import InvalidError
from app.players.lookalikes import in_latin_letters, shape_of, words_in
from app.players.names import NOT_A_NAME, parse_name
from app.scheduling.long_work import run_long
from app.settings import Settings
from klondike_engine.messages import Message, Paragraph

_OFFICIAL = Message("It could be taken for the site's own, or for one of its staff.")
_ABUSIVE = Message("It has a word that this site keeps off its boards.")
_LINK = Message("It looks like a web or email address. Put a space after any full stop.")

# Reserved wherever they stand as a word.
_TITLES = """admin admins administrator administrators administrador administradora administrateur sysadmin sysop
webmaster moderator moderators moderatorin moderador moderadora moderateur moderatrice official 管理者 管理人 運営
運営者 公式 モデレーター"""
# Reserved alone, or with no other words than these and the next.
_ROLES = "klondike house mod mods staff support system server operator root deleted security"
_FILLERS = "the a team site player bot level game games solitaire help real head"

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
    def __init__(self, settings: Settings) -> None:
        self._blocked, self._allowed = _listed(settings.blocked_words), _listed(settings.allowed_words)
        titles, site = _any_of(_TITLES.split()), "".join(words_in(in_latin_letters(settings.site_name)))
        roles = _any_of([*_ROLES.split(), site])
        known = f"(?:{titles}|{roles}|{_any_of(_FILLERS.split())})"
        self._title, self._all_official = regex.compile(titles), regex.compile(f"{known}*(?:{titles}|{roles}){known}*")

    async def parse(self, text: str, own_name: str | None = None) -> str:
        name = parse_name(text)
        # Off the event loop, since the first call loads the word lists.
        if name != own_name and (fault := await run_long(self.fault_in, name)):
            raise InvalidError("invalid_name", Paragraph(NOT_A_NAME, fault))
        return name

    def fault_in(self, name: str) -> Message | None:
        latin = in_latin_letters(name)
        if _has_link(latin):
            return _LINK
        if self._looks_official(latin):
            return _OFFICIAL
        return _ABUSIVE if self._is_abusive(unicodedata.normalize("NFKC", name), latin) else None

    def _looks_official(self, latin: str) -> bool:
        for words in (words_in(latin), words_in(latin.lower())):
            words = [word for word in words if word.casefold() not in self._allowed]
            # A digit may be a number, as in Admin2, or a letter, as in H0us3.
            for reading in ([_NUMBERING.sub("", word) for word in words], filterfalse(str.isdigit, words)):
                shapes = list(map(shape_of, reading))
                if any(map(self._title.fullmatch, shapes)) or self._all_official.fullmatch("".join(shapes)):
                    return True
        return False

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
