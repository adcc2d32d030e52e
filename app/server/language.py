"""The route by which a page keeps a browser's language. Safari would drop a script's own cookie after a week."""

from fastapi import APIRouter, Request, Response

from app.players.preferences import parse_language
from app.web.dependencies import API
from app.web.language import COOKIE, COOKIE_SECONDS

router = APIRouter(prefix=API, include_in_schema=False)


@router.post("/languages/{code}", status_code=204)
async def keep_language(request: Request, response: Response, code: str) -> None:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(COOKIE, parse_language(code), COOKIE_SECONDS, samesite="lax", secure=secure)
