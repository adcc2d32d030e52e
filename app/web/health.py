from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import literal, select

from app.web.site import TheSite

router = APIRouter(tags=["Operating"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"


@router.get("/healthz")
async def check_health(site: TheSite) -> Health:
    """200 when the server can take a move: the check goes through the thread that commits them."""
    await site.database.write(lambda connection: connection.scalar(select(literal(1))))
    return Health()
