"""Stepping through a game, while it is played and afterwards."""

import random
import re

from playwright.sync_api import expect

from engine.game import Game, RuleSet
from tests.browser.match_page import AFTER_F, MatchPage
from tests.support.clients import play, table


def longest_game():
    """A game that captures as little as it can, until it reaches the limit on plies."""
    shuffle = random.Random(1).shuffle
    untried = [Game.new(RuleSet.ABAPA)]
    while (game := untried.pop()).ply < 2000:
        sequels = [game.play(letter) for letter in game.choices().legal]
        shuffle(sequels)
        untried += sorted(sequels, key=lambda sequel: sum(sequel.pits))
    return game


def test_a_spectator_who_steps_back_stays_there_and_can_return_to_live(site, page):
    id, south, north = table(site, "Fa")
    match = MatchPage(page, site, id)
    page.keyboard.press("ArrowLeft")
    match.expect_pits(AFTER_F)

    state = play(south, north, "A")
    expect(match.headline).to_have_text("Move 1 of 3")
    match.expect_pits(AFTER_F)
    match.press("Back to live")
    match.expect_pits(state["pits"])
    match.expect_pits(play(south, north, "b")["pits"])


def test_a_player_cannot_move_from_an_earlier_position(site, page):
    match, south = MatchPage.against_a_program(page, site, side="north")
    south.move("F")
    expect(match.legal_pits).to_have_count(6)
    match.press("Previous move")
    expect(match.legal_pits).to_have_count(0)
    match.press("Next move")
    expect(match.legal_pits).to_have_count(6)


def test_each_position_has_a_link(site, page):
    id, *_ = table(site, "FaA")
    match = MatchPage(page, site, id, "#1")
    match.expect_pits(AFTER_F)
    page.get_by_role("link", name="a", exact=True).click()
    expect(page).to_have_url(re.compile("#2$"))


def test_a_game_of_2000_plies_reviews_like_any_other(site, page):
    game = longest_game()
    id, *_ = table(site, game.moves, rules="abapa")
    match = MatchPage(page, site, id)
    expect(match.story).to_contain_text("limit of 2,000 moves")
    page.locator('a[href="#1500"]').click()
    page.keyboard.press("ArrowRight")
    expect(match.headline).to_have_text("Move 1501 of 2000")
    match.expect_pits(Game.new(RuleSet.ABAPA).play_all(game.moves[:1501]).pits)
    expect(page.locator('a[href="#1501"]')).to_be_in_viewport()
