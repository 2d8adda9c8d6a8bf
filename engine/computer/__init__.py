"""The computer player: search, a learned evaluation, levels, analysis and UCI.

`levels`, `results`, `grading` and `story` are light, and any process may import them. The rest
loads Numba, and belongs in worker processes, which start from `player` and `analysis`.
"""
