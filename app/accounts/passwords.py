"""Passwords (Argon2id) and recovery codes."""

import asyncio
import base64
import re
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.errors import InvalidError
from app.players.queries import NO_SECRET
from app.players.tokens import hash_secret
from app.scheduling.turns import Turns
from klondike_engine.messages import Message

MIN_PASSWORD_LENGTH = 8

# OWASP's setting for Argon2id. A dearer one could not register a school in the time that it takes to type a name.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# One thread, so that a flood of sign-ins takes at most one core from the games. Addresses take turns at it.
_HASHING = ThreadPoolExecutor(1, thread_name_prefix="passwords")
_TURNS = Turns(1)


def _as_typed_anywhere(password: str) -> str:
    return unicodedata.normalize("NFKC", password)


def check_strength(password: str) -> None:
    if len(password) < MIN_PASSWORD_LENGTH:
        message = Message("A password needs at least {least} characters.", least=MIN_PASSWORD_LENGTH)
        raise InvalidError("weak_password", message)


async def hash_password(password: str, address: str) -> str:
    async with _TURNS.hold(address):
        return await asyncio.wrap_future(_HASHING.submit(_HASHER.hash, _as_typed_anywhere(password)))


async def password_matches(password: str, password_hash: str, address: str) -> bool:
    """With no hash it takes as long, so that the time tells nothing about a name."""
    if password_hash == NO_SECRET:
        await hash_password(password, address)
        return False
    async with _TURNS.hold(address):
        try:
            checking = _HASHING.submit(_HASHER.verify, password_hash, _as_typed_anywhere(password))
            return await asyncio.wrap_future(checking)
        except VerificationError:
            return False


def new_recovery_code() -> str:
    """120 random bits, in groups of four to copy by hand."""
    return "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(15)).decode()))


def hash_recovery_code(code: str) -> str:
    """Case, spaces and dashes do not matter, nor do the digits that the code never uses in place of letters."""
    return hash_secret(re.sub(r"\W", "", code.upper()).translate(str.maketrans("018", "OIB")))
