"""Private servers as fixtures, seeded property tests, and no silent skips in CI."""

import gc
import os
import uuid

import pytest
from hypothesis import HealthCheck, settings

from tests.support.programs import MissingProgram

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

gc.set_threshold(20_000)  # as in the daemon

IN_CI = os.environ.get("CI", "").lower() in ("true", "1")


def pytest_collection_modifyitems(items):
    """The longest go first, or the run would end with one worker busy and the rest idle."""
    items.sort(key=lambda item: item.path.name != "test_install.py")


def _no_skips_in_ci(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped when CI is set: {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1] + 1, str(call.excinfo.value))
    return _no_skips_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    from tests.support.certificates import make_certificates

    return make_certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="session")
def shared_dovecot(certificates):
    from tests.support.dovecot import dovecot_server

    with dovecot_server(certificates) as server:
        yield server


@pytest.fixture
def mail_user():
    """An address whose mailbox in `shared_dovecot` no other test uses."""
    return f"gm{uuid.uuid4().hex[:8]}@example.org"


@pytest.fixture
def dovecot():
    """A Dovecot for this test alone, which it may stop and start."""
    from tests.support.dovecot import dovecot_server

    with dovecot_server() as server:
        yield server


@pytest.fixture
def smtp():
    from tests.support.smtp import smtp_server

    with smtp_server() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import postgres_server

    with postgres_server() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture
def console(tmp_path, monkeypatch):
    from tests.support.console import Console

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GAMEMASTER_CONFIG", raising=False)
    return Console(tmp_path)


@pytest.fixture(scope="module")
def browser():
    from tests.support.browser import chromium

    with chromium() as running:
        yield running
