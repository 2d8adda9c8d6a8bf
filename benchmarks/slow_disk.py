"""An ordinary disk, for both servers: each commit takes a millisecond longer."""

import sqlite3
import time


class SlowConnection(sqlite3.Connection):
    def commit(self) -> None:
        time.sleep(0.001)
        super().commit()
