"""The computer player: search, a learned evaluation, levels, analysis and UCI.

`levels`, `results`, `grading` and `story` are light, and any process may import them. The rest
loads Numba, and belongs in worker processes, which start from `player` and `analysis`.
"""

from importlib.util import find_spec

HAS_NUMBA = find_spec("numba") is not None
"""It is not made for every kind of computer. Without it, only the light modules can be imported."""
