import os
import subprocess
import sys

from tests.support import ROOT
from tests.support.services import school


def test_slow_commits_rival_jobs_rulings_prepared_queries_and_indexes_hold_on_postgresql_too():
    """The suite's own database is SQLite, which plans otherwise, and where nothing commits out of order."""
    chosen = "slow_to_commit or overtaken or follow_a_void or takes_in_an_answer or test_queries"
    chosen += " or long_history"
    files = ["tests/reports", "tests/games/test_queries.py", "tests/classroom/prompts"]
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
    assert "15 passed" in run.stdout
