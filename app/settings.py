"""Settings, read from `KLONDIKE_*` environment variables. docs/operating.md explains each.

A validator raises a `ValueError` that says what is expected. A secret is a `SecretStr`, which no error may quote.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Literal, Self
from urllib.parse import unquote

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app import memory
from app.chat_addresses import read_addresses
from app.languages import LANGUAGES, find_language
from klondike_engine.solver.budget import Budget

_RAISED_BY_DEFAULT = 10
_ISSUER = re.compile(r"(https://[^\s/?#@]+|http://(localhost|127(\.[0-9]+){3}|\[::1\])(:[0-9]+)?)(/[^\s?#]*)?")
_ORIGIN = re.compile(r"https?://(?:[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text)
    except ValueError:
        raise ValueError(f"'{text}' must be an address or a network, such as 203.0.113.7 or 203.0.113.0/24") from None


@cache
def _raised_networks(text: str) -> dict[IPv4Network | IPv6Network, int]:
    """Reads `203.0.113.0/24=5, 2001:db8::/48`."""
    raised = {}
    for entry in filter(None, map(str.strip, text.split(","))):
        network, has_factor, factor = map(str.strip, entry.partition("="))
        if has_factor and not (factor.isdecimal() and 1 <= int(factor) <= 1000):
            raise ValueError(f"'{entry}' must end in a whole number from 1 to 1000, as in 203.0.113.0/24=5")
        raised[_network(network)] = int(factor or _RAISED_BY_DEFAULT)
    return raised


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KLONDIKE_", env_ignore_empty=True, hide_input_in_errors=True, allow_inf_nan=False
    )

    database_url: str = Field(default="sqlite:///klondike.db", repr=False)
    access: Literal["open", "members"] = "open"
    public_url: str = ""
    rate_limits: bool = True
    raised_limits: str = ""
    steady_clock: bool = True
    require_account: bool = False
    trusted_proxies: str = ""
    metrics_token: SecretStr | None = None
    request_log: bool = True
    max_streams: int = Field(default=5000, ge=1)
    request_timeout_seconds: float = Field(default=20, gt=0)
    stall_timeout_seconds: float = Field(default=10, gt=0)
    shutdown_timeout_seconds: int = Field(default=5, ge=1)
    arena_minutes: int = Field(default=60, ge=0, le=7 * 24 * 60)
    prepare_dailies: bool = True
    grow_puzzles: bool = True
    check_scouting: bool = True
    blocked_words: str = ""
    allowed_words: str = ""
    site_name: str = Field(default="Klondike", max_length=60)
    contact: str = Field(default="", max_length=200)
    announcement: str = Field(default="", max_length=300)
    privacy_note: str = Field(default="", max_length=20_000)
    backup_folder: Path | None = None
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: SecretStr | None = None
    oidc_name: str = Field(default="", max_length=60)
    oidc_groups: str = ""
    oidc_moderator_groups: str = ""
    oidc_groups_claim: str = "groups"
    notify: SecretStr | None = None
    notify_language: str = "en"
    memory_mb: int | None = Field(default=None, ge=1)
    solver_workers: int | None = Field(default=None, ge=1, le=64)
    solver_queue: int = Field(default=512, ge=1)
    solver_memory_mb: int | None = Field(default=None, ge=1)

    @field_validator("site_name")
    @classmethod
    def _trim_site_name(cls, name: str) -> str:
        return name.strip() or "Klondike"

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, text: str) -> str:
        """It is kept with no slash at the end."""
        url = text.strip().lower().removesuffix("/")
        if url and not ((found := _ORIGIN.fullmatch(url)) and 0 < int(found[1] or 80) < 2**16):
            raise ValueError("must be the site's address with no path, such as https://cards.example.org")
        return url

    @property
    def members_only(self) -> bool:
        return self.access == "members"

    @property
    def provider_admits(self) -> bool:
        """Whether single sign-on decides who may be here, and is not just one more way to an account."""
        return self.members_only or bool(self.oidc_groups)

    @field_validator("backup_folder")
    @classmethod
    def _find_backup_folder(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser().absolute()

    def secrets(self) -> list[str]:
        """What no log may hold, longest first: each secret, each item of one that is a list, and the database's."""
        whole = [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]
        passwords = re.findall(r"(?<=:)[^:/]*(?=@)|(?<=password=)[^&]*", self.database_url)
        parts = [*whole, *re.split(r"[\s,]+", " ".join(whole)), *passwords, *map(unquote, passwords)]
        return sorted(set(filter(None, parts)), key=len, reverse=True)

    @field_validator("oidc_issuer")
    @classmethod
    def _is_an_issuer(cls, text: str) -> str:
        """It is kept with no slash at the end, as discovery has it."""
        if (url := text.strip().removesuffix("/")) and (not _ISSUER.fullmatch(url) or "/.well-known/" in url):
            raise ValueError("must be the provider's issuer, with https, such as https://id.example.org/realms/school")
        return url

    @field_validator("oidc_groups", "oidc_moderator_groups")
    @classmethod
    def _are_groups(cls, text: str) -> str:
        if text and not text.replace(",", "").strip():
            raise ValueError("must be names of groups with commas between, such as staff,pupils")
        return text

    @field_validator("notify")
    @classmethod
    def _are_chat_addresses(cls, secret: SecretStr | None) -> SecretStr | None:
        return secret if secret and read_addresses(secret.get_secret_value()) else None

    @field_validator("notify_language")
    @classmethod
    def _is_a_language(cls, tag: str) -> str:
        if (language := find_language(tag)) is None:
            raise ValueError(f"must be one of {', '.join(LANGUAGES)}")
        return language.code

    @model_validator(mode="after")
    def _have_what_they_need(self) -> Self:
        sign_on = ("oidc_issuer", "oidc_client_id", "oidc_client_secret")
        needs = dict.fromkeys((*sign_on, "oidc_groups", "oidc_moderator_groups"), (*sign_on, "public_url"))
        for name, needed in (needs | {"notify": ("public_url",)}).items():
            if getattr(self, name) and (unset := [each for each in needed if not getattr(self, each)]):
                others = " and ".join(f"KLONDIKE_{each.upper()}" for each in unset)
                raise ValueError(f"KLONDIKE_{name.upper()} needs {others} to be set too")
        return self

    def for_each_of(self, workers: int) -> Self:
        """The settings of each process of a server. Raises `ValueError` if the memory cannot hold so many."""
        if self.memory_mb is None:
            return self
        beside = memory.SUPERVISOR_MB if workers > 1 else 0
        least = beside + workers * (self._libraries_mb + memory.least_mb(memory.processes_for(0, self.solver_workers)))
        if self.memory_mb < least:
            reason = " for so many workers" if workers > 1 or self.solver_workers else ""
            raise ValueError(f"KLONDIKE_MEMORY_MB: must be at least {least}{reason}")
        return self.model_copy(update={"memory_mb": (self.memory_mb - beside) // workers})

    @property
    def _libraries_mb(self) -> int:
        """Of those that only some settings load."""
        return 8 * self.database_url.startswith("postgres") + 10 * bool(self.oidc_issuer) + 18 * bool(self.notify)

    @property
    def shares(self) -> memory.Shares:
        total = (self.memory_mb or memory.DEFAULT_MB) - self._libraries_mb
        processes = memory.processes_for(total, self.solver_workers)
        # With no total given, processes that the host asks for come on top of the default.
        shares = memory.share_out(total, processes if self.memory_mb else memory.processes_for(total, None))
        return shares._replace(processes=processes)

    def budget(self, seconds: float, lane: memory.Lane = "slow", *, hard: bool = False) -> Budget:
        share, asked = self.shares.hard_search_mb if hard else self.shares.search_mb[lane], self.solver_memory_mb
        if asked and self.memory_mb is None and lane != "background":
            return Budget(seconds, asked)
        return Budget(seconds, min(share, asked or share))

    def limits_raised_by(self, address: str) -> int:
        """`address` is one of IPv4, or a /64 of IPv6."""
        if not self.raised_limits or address == "unknown":
            return 1
        caller, raised = ip_network(address), _raised_networks(self.raised_limits)
        return max((times for network, times in raised.items() if network.overlaps(caller)), default=1)

    @field_validator("raised_limits")
    @classmethod
    def _are_raised_networks(cls, text: str) -> str:
        _raised_networks(text)
        return text

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, text: str) -> str:
        for network in filter(None, map(str.strip, text.split(","))):
            _network(network)
        return text


def misspelt(variables: Iterable[str]) -> list[str]:
    """A slip such as KLONDIKE_ACESS would leave a site open. A name unlike any setting's may be another program's."""
    given = {name.upper().removeprefix("KLONDIKE_") for name in variables if name.upper().startswith("KLONDIKE_")}
    known = {name.upper() for name in Settings.model_fields}
    return [
        f"KLONDIKE_{name}: there is no such setting. Did you mean KLONDIKE_{meant}?"
        for name in sorted(given - known)
        for meant in get_close_matches(name, known, 1, cutoff=0.82)
    ]
