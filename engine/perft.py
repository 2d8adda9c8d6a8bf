"""Count the move sequences of a given length: the usual check on a move generator."""

from engine.game import Game


def perft(game: Game, plies: int) -> int:
    legal = game.legal()
    if plies == 1:
        return len(legal)
    return sum(perft(game.play(pit), plies - 1) for pit in legal)
