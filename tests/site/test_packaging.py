"""A wheel holds the whole site."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.clients import Browser

PROJECT = Path(__file__).parents[2]


def test_a_wheel_serves_pages_styles_and_scripts_from_any_folder(new_site, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path, PROJECT], check=True)
    site = new_site(PYTHONPATH=str(tmp_path))
    assert str(tmp_path) in site.command("findstatic", "css/base.css", check=True).stdout

    browser = Browser(site.start())
    assets = re.findall(r'"(/static/.*?)"', browser.submit("/games/new").text)
    assert {Path(asset).suffix for asset in assets} >= {".css", ".js"}
    assert all(browser.get(asset).is_success for asset in assets)

    browser.headers["Accept-Language"] = "fr"
    home = browser.get("/").text
    assert "Jouer avec un ami" in home
    assert "graines" in browser.get(re.search(r'"(/words/.*?)"', home)[1]).text
    assert not list(tmp_path.glob("oware_site/**/*.mo"))
