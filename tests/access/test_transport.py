"""What protects every request: HTTPS, Host and CSRF checks, the content policy and limits of size."""

import secrets

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.live.network import room_addresses
from tests.support.commands import manage
from tests.support.factories import PASSWORD

MEGABYTE = 1024 * 1024
SCHOOL = {
    "DATABASE_URL": "postgres://elementarium@127.0.0.1/elementarium",
    "REDIS_URL": "redis://127.0.0.1",
    "SECRET_KEY": secrets.token_urlsafe(50),
}


def test_a_school_passes_djangos_deployment_checks_with_nothing_silenced(tmp_path):
    assert "no issues (0 silenced)" in manage(tmp_path, "check", "--deploy", **SCHOOL).stdout


def test_a_school_with_no_https_can_say_so(tmp_path):
    shown = manage(tmp_path, "diffsettings", "--all", ELEMENTARIUM_HTTPS="false", **SCHOOL).stdout
    for name in ("SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE"):
        assert f"{name} = False" in shown


@pytest.fixture
def https_only(settings):
    settings.SECURE_SSL_REDIRECT = settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
    settings.SECURE_HSTS_SECONDS = 60
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "chem.example.org"]


def test_a_school_is_usable_over_plain_http_on_its_own_machine(https_only, site, teacher):
    with httpx.Client(base_url=site.url, headers={"Origin": site.url}, trust_env=False) as browser:
        assert "strict-transport-security" not in browser.get("/sign-in/").headers
        form = {
            "username": "owner",
            "password": PASSWORD,
            "csrfmiddlewaretoken": browser.cookies["csrftoken"],
        }
        browser.post("/sign-in/", data=form)
        assert browser.get("/classes/").status_code == 200


def test_a_school_sends_everyone_else_to_https(https_only, site, client):
    with httpx.Client(base_url=site.url, headers={"Host": "chem.example.org"}, trust_env=False) as proxy:
        assert proxy.get("/sign-in/").headers["location"] == "https://chem.example.org/sign-in/"
        assert proxy.get("/healthz").status_code == 200
        secure = proxy.get("/sign-in/", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in secure.headers["set-cookie"]
    assert "strict-transport-security" in secure.headers
    assert client.get("/sign-in/", HTTP_HOST="127.0.0.1", REMOTE_ADDR="192.0.2.7").status_code == 301


def test_the_server_answers_to_its_addresses_in_the_room_and_to_no_other_name(client, db):
    for host in ["localhost", "127.0.0.1", *room_addresses()]:
        assert client.get("/join/", HTTP_HOST=f"{host}:8000").status_code == 200
    assert client.get("/join/", HTTP_HOST="example.org").status_code == 400


def test_pages_allow_no_inline_or_outside_code_and_are_never_cached(client, db):
    for path in ("/join/", "/no-such-page/"):
        headers = client.get(path).headers
        policy = set(headers["Content-Security-Policy"].split("; "))
        assert {
            "default-src 'self'",
            "frame-ancestors 'none'",
            "form-action 'self'",
            "base-uri 'none'",
        } <= policy
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("form", "status"),
    [
        (lambda: {"file": SimpleUploadedFile("big.csv", b"x" * 16 * MEGABYTE)}, 413),
        (lambda: {"username": "x" * (8 * MEGABYTE + 1)}, 400),
        (lambda: {"field": ["x"] * 10_001}, 400),
        (lambda: {"file": [SimpleUploadedFile("a.csv", b"x") for _ in range(6)]}, 400),
    ],
)
def test_a_form_past_a_stated_limit_is_refused(client, db, form, status):
    response = client.post("/sign-in/", form())
    assert response.status_code == status
    assert "too large" in response.text


def test_a_nul_in_an_address_never_reaches_the_database(client):
    assert client.get("/join/?code=%00").status_code == 400


def test_a_static_file_is_the_same_each_time_whoever_asked_for_it_before(site, settings):
    path, whole = "/static/js/live.js", (settings.BASE_DIR / "static/js/live.js").read_bytes()
    with httpx.Client(base_url=site.url, trust_env=False) as browser:
        assert browser.get(path, headers={"Range": "bytes=0-9"}).content == whole[:10]
        assert "Content-Encoding" not in browser.get(path, headers={"Range": "bytes=0-999"}).headers
        assert browser.head(path).content == b""
        for encoding in ["gzip, br", "identity"] * 2:
            response = browser.get(path, headers={"Accept-Encoding": encoding})
            assert response.content == whole
            assert response.headers.get("Content-Encoding") == ("gzip" if "gzip" in encoding else None)
            assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert browser.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304
        assert browser.get("/static/js/missing.js").status_code == 404
