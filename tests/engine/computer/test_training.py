from engine.computer.evaluation import Weights
from engine.computer.searcher import Searcher
from engine.computer.training import main
from engine.game import QUICK, Game
from engine.position import Side


def test_a_little_training_beats_none(tmp_path):
    main(["quick", "--rounds=4", "--positions=20000", "--depth=2", f"--folder={tmp_path}"])
    trained = Searcher(QUICK, Weights.load(QUICK, tmp_path))
    blank = Searcher(QUICK, Weights.blank())
    wins = []
    for opening in (south + north for south in "ABCDEF" for north in "abcdef"):
        for side in Side:
            game = Game.new(QUICK).play_all(opening)
            while game.outcome is None:
                searcher = trained if game.turn is side else blank
                with searcher.limited():
                    game = game.play(searcher.best(game, 2).pit)
            wins.append(game.outcome.winner is side)
    assert sum(wins) > 0.65 * len(wins)
