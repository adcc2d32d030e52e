"""What a request says about who sent it."""

from typing import NamedTuple

from app.errors import ForbiddenError, UnauthenticatedError
from app.players.queries import Player, Session
from klondike_engine.messages import Message

BANNED = Message("The operator of this server has banned this player.")


class Credentials(NamedTuple):
    token: str | None
    player_id: str | None = None
    """The player for whom a page believes that it acts."""

    def check(self, session: Session | None) -> None:
        if self.player_id is not None and (session is None or session.player.id != self.player_id):
            raise UnauthenticatedError("signed_out", Message("You were signed out. Sign in again to go on."))

    def require(self, session: Session | None) -> Session:
        self.check(session)
        if session is None:
            message = Message(
                "Send a valid token as 'Authorization: Bearer <token>'. POST /api/v1/players gives you one."
            )
            raise UnauthenticatedError("unauthenticated", message)
        return session


def allowed_to_play(session: Session) -> Player:
    if session.player.banned:
        raise ForbiddenError("banned", BANNED)
    return session.player
