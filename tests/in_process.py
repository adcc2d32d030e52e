"""The application in a thread of the test's own process: it starts at once, and a test can look inside it."""

import asyncio
import socket
import threading

import uvicorn

from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.server.application import create_app
from app.settings import Settings
from klondike_engine.blind.deals import choose_daily_seed, find_winnable_seed
from tests.clocked_server import cheap_passwords
from tests.servers import Server


class ThreadSolver:
    """Runs the real searches with no process to start. A daily is any winnable deal, which is quicker to find."""

    pending = 0

    def start(self):
        pass

    close = start

    async def run(self, function, *arguments, **_):
        return await asyncio.to_thread(find_winnable_seed if function is choose_daily_seed else function, *arguments)


class InProcessServer(Server):
    solver = ThreadSolver()

    def launch(self):
        fields = {name.removeprefix("KLONDIKE_").lower(): value for name, value in self._env.items()}
        settings = Settings(**fields, request_log=False)
        migrate(parse_url(self.database_url))
        app = create_app(settings, self.now, self.solver)
        self.api, self.parts = app.app, app.app.state.parts
        self.database = self.parts[Database]
        config = uvicorn.Config(app, log_config=None, access_log=False, date_header=False, proxy_headers=False)
        config.timeout_graceful_shutdown, config.timeout_keep_alive = 0.1, 600
        self._uvicorn = uvicorn.Server(config)
        self._patch = cheap_passwords()
        self._patch.start()
        listener = socket.create_server(("127.0.0.1", self.port))
        self.process = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self.process.start()
        return self

    def stop(self):
        self._uvicorn.should_exit = True
        self.process.join(20)
        self._patch.stop()

    def log(self):
        return "See the captured log."
