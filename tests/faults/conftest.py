from contextlib import ExitStack

import pytest

from tests.faults.trial import Place
from tests.support import services
from tests.support.processes import Server, Worker


def place_for(home, running, servers, school=None):
    """The servers start at one instant on an empty database, so they must take turns to migrate it."""
    env = school.env if school else {}
    webs = [Server(home, **env) for _ in range(servers)]
    for web in webs:
        web.start(wait=False)
        running.callback(web.stop)
    for web in webs:
        web.wait_until_ready()
    return Place(home, webs, school, school and running.enter_context(Worker(home, **env)))


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """Two web processes, a worker, PostgreSQL and Redis. Each test leaves them all running."""
    with ExitStack() as running:
        home = tmp_path_factory.mktemp("school") / "home"
        yield place_for(home, running, 2, running.enter_context(services.school()))


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with ExitStack() as running:
        yield place_for(tmp_path_factory.mktemp("laptop") / "home", running, 1)
