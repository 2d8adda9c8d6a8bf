"""The site's own settings, on an ordinary disk."""

from benchmarks.slow_disk import SlowConnection
from oware_site.settings import *  # noqa: F403
from oware_site.settings import DATABASES

DATABASES["default"]["OPTIONS"]["factory"] = SlowConnection
