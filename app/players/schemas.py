from typing import Annotated, Self

from pydantic import BaseModel, Field, PlainSerializer, SkipValidation

from app.clock import rfc3339
from app.languages import said
from app.players.default_names import DefaultName
from app.players.notices import Kind, Notice, in_words
from app.players.preferences import decode_settings
from app.players.queries import Player
from app.players.tokens import TokenScope
from app.schemas import Body, Instant, Json, Time
from klondike_engine.messages import Language

Name = Annotated[str, Field(max_length=200, description="1 to 40 characters, in any script.", examples=["Patience"])]
ShownName = Annotated[str, SkipValidation, PlainSerializer(lambda name: said(name), return_type=str)]
"""A default name is said only as the reply is encoded, so readers of any language can share what was read."""


class NewPlayer(Body):
    name: Name | None = None


class PlayerChanges(Body):
    """A field that is left out stays as it is."""

    name: Name | None = None
    time_zone: str | None = Field(
        None, max_length=200, description="An IANA name. The streak follows it.", examples=["America/Los_Angeles"]
    )
    language: str | None = Field(
        None, max_length=200, description="A language tag. Null leaves it to the browser.", examples=["pt-BR"]
    )
    public: bool | None = Field(None, description="Show the streak, trophies and totals on the profile.")
    settings: Json | None = Field(
        None, description="Any object of up to 4 KB, in place of the one before.", examples=[{"felt": "blue"}]
    )
    changed_settings: Json | None = Field(
        None, description="Sets these and keeps the rest, so that two devices do not undo each other's changes."
    )


class NewToken(Body):
    label: str | None = Field(None, max_length=200, description="What the token is for.", examples=["laptop"])
    scope: TokenScope = Field("all", description="`read` changes nothing. `play` adds games and matches.")
    expires_at: Instant | None = Field(None, description="By default, never. It cannot outlast the caller's token.")


class PlayerBadge(BaseModel):
    """A player as others see them."""

    id: str
    name: ShownName = Field(description="A default name, such as Guest 49583, follows `Accept-Language`.")
    guest: bool = Field(description="True without an account. Guests may share a name.")
    bot: bool
    house_level: int | None = Field(description="1 to 3 for one of the server's own players, who are bots too.")
    deleted: bool = Field(description="They have deleted their data. Only this row remains, with no name and a new id.")

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls.model_validate(player, from_attributes=True)


class Profile(PlayerBadge):
    unnamed: bool = Field(description="True for a guest who still has a default name.")
    banned: bool
    moderator: bool
    public: bool = Field(description="Whether their profile shows their streak, trophies and totals.")
    created_at: Time
    time_zone: str | None = Field(description="Null, like `language`, until it is set.")
    language: str | None
    settings: Json = Field(description="Those that follow the player to any device. Empty until one is set.")

    @classmethod
    def of(cls, player: Player, **more: object) -> Self:
        state = {"deleted": False, "unnamed": isinstance(player.name, DefaultName)}
        return cls.model_validate(player._asdict() | state | {"settings": decode_settings(player.settings)} | more)


class ProfileWithToken(Profile):
    token: str = Field(description="Shown only once. Send it as `Authorization: Bearer <token>`.")


class TokenSummary(BaseModel):
    id: str
    label: str | None
    scope: TokenScope
    created_at: Time
    expires_at: Time | None


class CreatedToken(TokenSummary):
    token: str = Field(description="Shown only once.")


class NoticeView(BaseModel):
    id: str
    kind: Kind = Field(description="Later releases may add kinds.")
    text: str = Field(description="In the reader's language.")
    link: str | None = Field(description="The page that it leads to, if any.", examples=["/review?game=abc"])
    created_at: Time

    @classmethod
    def of(cls, notice: Notice, language: Language) -> Self:
        text = in_words(notice).say(language)
        return cls(id=notice.id, kind=notice.kind, text=text, link=notice.link, created_at=rfc3339(notice.created_at))
