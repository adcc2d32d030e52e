"""A site for members, for tests."""

from concurrent.futures import ThreadPoolExecutor

from tests.callers import PASSWORD, Guest, Visitor, ok, unique_name
from tests.moderation.moderators import Moderator, moderate
from tests.servers import klondike_here


def invite(server, *arguments):
    """The last word that the command prints."""
    with ThreadPoolExecutor(1) as thread:  # in a browser test, Playwright holds this thread's event loop
        done = thread.submit(klondike_here, "invite", *arguments, "--database", server.database_url).result()
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[-1]


def join(server, invitation, name=None):
    body = {"name": name or unique_name(), "password": PASSWORD, "invitation": invitation}
    return Visitor(server).post("/accounts", json=body)


class Member(Guest):
    def __init__(self, server):
        account = ok(join(server, invite(server)), 201)
        Visitor.__init__(self, server, account["token"])
        self.id, self.name, self.token = account["id"], account["name"], account["token"]


class MemberModerator(Member, Moderator):
    def __init__(self, server):
        super().__init__(server)
        moderate(server, "grant", self.id)
