"""Keeping the server's time from running back, and noticing when it leaps."""

import logging
import math
from contextlib import suppress

from app.clock import DAY, MINUTE, SECOND, SteadyClock, rfc3339
from app.db.clock_mark import LONG_GAP, MARK_EVERY, advance_mark, read_mark
from app.db.database import Database
from app.errors import UnavailableError
from app.scheduling.single_flight import SingleFlight
from app.server.rewind import rewind

log = logging.getLogger(__name__)


class Timekeeper:
    """With no steady clock, the operator vouches for the machine's, and the database follows it back."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._marking: SingleFlight[None, None] = SingleFlight()
        self._tried_at = 0
        self._marked_at = math.inf  # at first, any time may be earlier than the database's
        self._was_ahead = False

    async def start(self) -> None:
        """Before the first request."""
        if isinstance(clock := self._database.clock, SteadyClock):
            clock.advance_to(await self._database.read(read_mark))
        await self.keep_up()

    async def keep_up(self) -> None:
        """Before a request, so that no seed is given out after a leap that the database has not heard of."""
        while abs(self._database.clock() - self._tried_at) > MINUTE:
            with suppress(UnavailableError):  # games can still be read from a full disk
                await self._marking.run(None, self._mark)

    async def keep_mark(self) -> None:
        # By whole periods, so that a new date and a daily's close, which are on the hour, are marked at once.
        if self._database.clock() // MARK_EVERY != self._tried_at // MARK_EVERY:
            await self._marking.run(None, self._mark)

    async def _mark(self) -> None:
        database, clock = self._database, self._database.clock
        now = clock()
        try:
            if now < self._marked_at and not isinstance(clock, SteadyClock) and (back := await database.write(rewind)):
                log.warning("The clock was set back by %d s. Deals that had closed stay closed.", back // SECOND)
            before = await database.write(advance_mark)
        finally:
            self._tried_at = now
        self._marked_at = now
        if before and now - before > LONG_GAP:
            log.warning(
                "The clock says %s, which is %d days after a server last ran. Nothing is cleaned up for a day. "
                "If the clock is wrong, stop every server, set it, and start once with KLONDIKE_STEADY_CLOCK=off.",
                rfc3339(now),
                (now - before) // DAY,
            )
        if isinstance(clock, SteadyClock):
            clock.advance_to(before)  # what has closed on one server has closed on all
            self._warn_if_ahead(clock)

    def _warn_if_ahead(self, clock: SteadyClock) -> None:
        if (is_ahead := clock.lead > MINUTE) and not self._was_ahead:
            log.warning(
                "The machine's clock was set back by %d s, and the server keeps its own time. "
                "To follow the machine's, start once with KLONDIKE_STEADY_CLOCK=off.",
                clock.lead // SECOND,
            )
        self._was_ahead = is_ahead
