from fastapi import Depends

from app.errors import ForbiddenError
from app.players.dependencies import Caller
from klondike_engine.messages import Message


async def _moderators_only(caller: Caller) -> None:
    if not caller.moderator:
        raise ForbiddenError("not_a_moderator", Message("This is for the site's moderators."))


ModeratorsOnly = Depends(_moderators_only)
