"""A first start that is cut short between its last migration and what follows them."""


def test_the_next_start_adds_the_computer_and_the_trigger_of_ratings(new_site):
    site = new_site()
    site.command("migrate", check=True)
    site.sql("DROP TRIGGER note_ending")
    site.sql("DELETE FROM players_player")
    assert site.start().client().create(computer=1)
    assert site.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'") == [("note_ending",)]
