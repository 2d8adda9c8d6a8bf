"""The addresses that a host gives, and those that the site gives out."""

import re
from pathlib import Path

import environ
import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oware_site.server import addresses
from oware_site.service_urls import mail_settings, service_url
from tests.support.members import signed_up


def as_typed(url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SERVICE_URL", url)
        return service_url("SERVICE_URL")


@given(st.text("ab1/#?@:[]+ &!é", min_size=1))
def test_a_password_is_taken_as_it_is_typed(password):
    mail = mail_settings(as_typed(f"smtp+tls://ama@school.org:{password}@mail.example.org:587"))
    parts = [mail[f"EMAIL_{part}"] for part in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert parts == ["ama@school.org", password, "mail.example.org", 587]
    database = environ.Env.db_url_config(as_typed(f"postgres://ama:{password}@db/oware?a=b@c"))
    parts = [database[part] for part in ("PASSWORD", "HOST", "NAME", "OPTIONS")]
    assert parts == [password, "db", "oware", {"a": "b@c"}]


@pytest.mark.parametrize(
    "url",
    [
        "smtp://ama:a%2Fb%23@mail.example.org",
        "postgres://db:5432/oware?user=ama@school",
        "filemail:///home/ama@school/mail",
        "redis://cache:6379/0",
    ],
)
def test_a_well_formed_url_is_left_alone(url):
    assert as_typed(url) == url


@pytest.mark.parametrize(
    ("url", "way"),
    [
        ("smtps://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtps://mail.example.org:587", "EMAIL_USE_TLS"),
    ],
)
def test_mail_is_encrypted_in_the_way_that_its_port_expects(url, way):
    assert [name for name, value in mail_settings(url).items() if value is True] == [way]


@pytest.mark.parametrize(("routed", "first"), [("10.1.2.3", "10.1.2.3"), (None, "192.168.56.1")])
def test_the_default_routes_address_comes_before_a_virtual_machines(monkeypatch, routed, first):
    ips = ["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.56.1", "10.1.2.3"]
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_on_the_default_route", lambda: routed)
    assert addresses.network_addresses()[0] == first


def test_a_commands_links_have_the_address_of_the_running_server(new_site):
    site = new_site().start()
    link = site.command("reset_link", signed_up(site).name, check=True).stdout.strip()
    assert link.startswith(f"{site.url}/")
    assert site.http.get(link, follow_redirects=True).is_success
    assert f" {site.url}/games/" in site.command("import", "-", input="F f", check=True).stdout


def test_a_command_on_a_folder_that_was_never_served_says_so_in_one_line(new_site, tmp_path):
    refused = new_site().command("reset_link", "Ama", "--data-dir", tmp_path)
    assert refused.returncode == 1
    assert re.fullmatch("There is no up-to-date site here.*\n", refused.stderr)


def test_no_server_of_the_nginx_file_logs_a_link():
    _upstream, *servers = re.split(r"\nserver \{", Path("deploy/nginx.conf").read_text())
    assert ["access_log off;" in server for server in servers] == [True, True]
