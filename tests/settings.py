"""Settings for the tests' own process, which must never touch a real data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["OWARE_DATA_DIR"] = tempfile.mkdtemp(prefix="oware-tests-")
atexit.register(shutil.rmtree, os.environ["OWARE_DATA_DIR"], ignore_errors=True)
os.environ["OWARE_ENDGAME_SEEDS"] = "6"  # These build in a moment, and every test shares them.

from oware_site.settings import *  # noqa: F403
