"""Players who keep moving through a fault, as a careful client would, and remember what was acknowledged."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.callers import Guest, ok
from tests.servers import wait_for


class Mover:
    def __init__(self, server, seed):
        self.guest = Guest(server)
        self.game = self.guest.deal(seed=seed)
        self.acknowledged = []
        self.refusals = []
        self.lost_connections = 0
        self._chance = random.Random(seed)

    def keep_moving(self, stopped):
        while not stopped():
            move = self._chance.choice(self.game["legal_moves"])
            while not self._try(move):
                if stopped():
                    return
                time.sleep(0.05)
            time.sleep(0.03)  # or a slow test would run into the limit on a game's moves

    def _try(self, move):
        """A server that had lost a move would answer the next with 409, which fails here."""
        try:
            response = self.guest.submit(self.game, move, version=self.game["version"])
        except httpx.TransportError:
            self.lost_connections += 1
            return False
        if response.status_code == 503:
            self.refusals.append(response)
            return False
        self.game = ok(response)
        self.acknowledged.append(move)
        return True

    def stored_moves(self, server):
        path = f"{server.url}/api/v1/games/{self.game['id']}/moves"
        return [entry["move"] for entry in ok(self.guest.get(path))["items"]]


class Crowd:
    """Moves for the length of a `with` block."""

    def __init__(self, server, size=8):
        self.movers = [Mover(server, seed) for seed in range(size)]
        self._stopped = False
        self._threads = ThreadPoolExecutor(size)

    def __enter__(self):
        self._playing = [self._threads.submit(mover.keep_moving, lambda: self._stopped) for mover in self.movers]
        return self

    def __exit__(self, *_):
        self._stopped = True
        self._threads.shutdown()
        for playing in self._playing:
            playing.result()

    @property
    def refusals(self):
        return [refusal for mover in self.movers for refusal in mover.refusals]

    @property
    def lost_connections(self):
        return sum(mover.lost_connections for mover in self.movers)

    def wait_until_each(self, condition):
        wait_for(lambda: all(map(condition, self.movers)) or any(playing.done() for playing in self._playing))
        for playing in self._playing:
            if playing.done():
                playing.result()

    def wait_for_progress(self, moves=10):
        before = {mover: len(mover.acknowledged) for mover in self.movers}
        self.wait_until_each(lambda mover: len(mover.acknowledged) >= before[mover] + moves)

    def assert_all_stored_on(self, server):
        """After a `wait_for_progress` that followed the fault, no move is in doubt."""
        for mover in self.movers:
            assert mover.stored_moves(server) == mover.acknowledged
