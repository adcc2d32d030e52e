from datetime import date
from typing import Annotated

from fastapi import APIRouter, Path

from app.players.dependencies import Caller
from app.schemas import Page
from app.trophies import service
from app.trophies.months import read_month
from app.trophies.schemas import MonthView, Trophy
from app.web.dependencies import API, DatabaseDep

router = APIRouter(prefix=f"{API}/players/me", tags=["Records"])

_Period = Annotated[str, Path(pattern=r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$", examples=["2027-01"])]


@router.get("/trophies")
async def list_trophies(database: DatabaseDep, caller: Caller) -> Page[Trophy]:
    """The caller's trophies, newest first."""
    return Page(items=await database.read_long(service.read_trophies, caller.id), next_cursor=None)


@router.post("/trophies/celebrations")
async def celebrate_trophies(database: DatabaseDep, caller: Caller) -> Page[Trophy]:
    """Take the trophies that have yet to be celebrated. Each is given once, however many devices ask."""
    new = [trophy for trophy in await database.read_long(service.read_trophies, caller.id) if not trophy.celebrated]
    return Page(items=new and await database.write(service.celebrate, caller.id, new), next_cursor=None)


@router.get("/months/{period}")
async def get_month(database: DatabaseDep, caller: Caller, period: _Period) -> MonthView:
    """How far the caller has come towards a month's trophy."""
    return await database.read_long(read_month, caller.id, date.fromisoformat(f"{period}-01"))
