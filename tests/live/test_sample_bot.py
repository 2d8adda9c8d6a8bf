"""The bot in docs/api.md, run as a reader would run it."""

import re
import subprocess
import sys
from pathlib import Path

API_PAGE = Path(__file__).parents[2] / "docs/api.md"


def test_two_sample_bots_play_a_whole_game(server):
    source = re.search(r"```python\n(.*?)```", API_PAGE.read_text(), re.DOTALL)[1]
    # This site has no rate limits to wait for.
    bot = [sys.executable, "-c", source.replace("sleep(0.2)", "sleep(0)")]
    with subprocess.Popen([*bot, server.url], stdout=subprocess.PIPE, text=True) as host:
        link = host.stdout.readline().strip()
        subprocess.run([*bot, link], check=True, timeout=60)
        result = server.state(link.rpartition("/")[2])["result"]
        assert sum(result["score"]) == 48
        assert str(result) in host.stdout.read()
