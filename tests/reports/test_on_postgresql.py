import os
import subprocess
import sys

from tests.support import ROOT
from tests.support.services import school


def test_slow_commits_rival_jobs_rulings_and_prepared_queries_hold_on_postgresql_too():
    """The suite's own database is SQLite, where nothing can commit out of order."""
    chosen = "slow_to_commit or overtaken or follow_a_void or takes_in_an_answer or test_queries"
    files = ["tests/reports", "tests/games/test_queries.py"]
    with school() as services:
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "--ds=config.settings", *files, "-k", chosen],
            cwd=ROOT,
            env=os.environ | services.env | {"ELEMENTARIUM_HTTPS": "off"},
            capture_output=True,
            text=True,
            timeout=300,
        )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "13 passed" in run.stdout
