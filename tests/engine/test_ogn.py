import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.errors import Bar, IllegalError, MalformedError
from engine.game import ABAPA, QUICK, Game, RuleSet
from engine.notation.fen import START_FEN, write_fen
from engine.notation.judging import judged
from engine.notation.reading import read_ogn
from engine.notation.record import (
    AmbiguousRecordError,
    Doubt,
    Flaw,
    IllegalRecordError,
    MalformedRecordError,
    Notice,
    Record,
)
from engine.notation.writing import write_ogn
from engine.outcome import Outcome, Reason
from engine.position import LETTERS, NORTH, SOUTH, START
from tests.support.games import long_game

CLEAN = """\
[Variant "Oware Abapa"]
[Event "Club night"]
[Site "?"]
[Date "2008.09.14"]
[Round "?"]
[South "Ɛfua"]
[North "Zoé"]
[Result "*"]

1. F f 2. B e
"""
# F takes the two seeds that it makes in a, which brings South to 25.
ENDGAME = '[FEN "1-0-0-0-0-1-1-0-0-0-0-2-23-20-S"]\n'
# F takes 2, which leaves too few seeds: South sweeps 3, and North 7.
SWEEP = '[Variant "Oware Quick"][FEN "3-0-0-0-0-1-1-7-0-0-0-0-18-18-S"]\n'


def read(text):
    (transcript,) = read_ogn(text)
    return judged(transcript)


def moves_or_flaws(text):
    return [game.flaw.flaw if game.flaw else game.moves for game in read_ogn(text)]


def test_a_clean_record_is_written_as_it_was_read():
    record, notices = read(CLEAN)
    tags = {"Event": "Club night", "Date": "2008.09.14", "South": "Ɛfua", "North": "Zoé"}
    assert record == Record(ABAPA, START, "FfBe", Outcome(None, Reason.UNFINISHED, (0, 0)), tags)
    assert (notices, write_ogn(record)) == ([], CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \n\n"),
        CLEAN.replace("\n", " "),
        *(f"{title}\n{CLEAN}" for title in ("Cafe", "A final (2008), 24-24", "1. Games", "{ x")),
        CLEAN.replace("Event", "EVENT").replace("South", "south").replace("Abapa", "ABAPA"),
        "".join(sorted(CLEAN.splitlines(True)[1:8])) + "F f B e",
        *(CLEAN.replace("2008.09.14", date) for date in ("2008-09-14", "2008/9/14")),
        *(
            CLEAN.replace("1. F f 2. B e", moves)
            for moves in ("FfBe", "1.F f 2.\nB e *", "1.Ff2.Be")
        ),
        CLEAN.replace("F f", "F!? 1... f"),
        CLEAN.replace('"?"', ""),
    ],
)
def test_real_files_give_the_same_game_as_the_clean_one(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("written", "kept", "is_understood"),
    [
        ("2008.??.??", "2008.??.??", True),
        ("1957-3", "1957.03.??", True),
        ("????.??.??", None, True),
        ("01/02/2024", "01/02/2024", False),
        ("2023.02.29", "2023.02.29", False),
    ],
)
def test_a_date_is_kept_as_far_as_it_is_known_and_never_guessed(written, kept, is_understood):
    record, notices = read(f'[Date "{written}"] F')
    assert record.tags.get("Date") == kept
    assert notices == ([] if is_understood else [Notice(Doubt.DATE, written=written)])


def test_comments_are_kept_apart_from_those_of_variations():
    record, notices = read("(E (D)) {Before}\n1. F ; a } b (\n{c\n d} (1. A {no)} 24-24) f")
    assert (record.moves, record.comments) == ("Ff", {0: "Before", 1: "a } b ( c d"})
    assert (record.variations.comments, notices) == ({"A": "no)"}, [])


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"{CLEAN}{CLEAN}*\nNext round\n{CLEAN}", ["FfBe"] * 3),
        ("1. F f 2. B\n1. A a", ["FfB", "Aa"]),
        ("F f B x", [Flaw.NOT_A_MOVE]),
        ("1. F" + "(" * 51, [Flaw.OPEN_VARIATION]),
        ("FfBe\nCc\n\nAa", ["FfBeCc", "Aa"]),
        ("My games\n1. F f 25-3 E e", ["Ff", "Ee"]),
        (f"{CLEAN} {{ never closed\n{CLEAN} {{closed}}", [Flaw.OPEN_COMMENT, "FfBe"]),
        (f"{CLEAN} (F\n{CLEAN}", [Flaw.OPEN_VARIATION, "FfBe"]),
        (f'{CLEAN}[Event "cut\n{CLEAN}', ["FfBe", Flaw.BAD_TAG]),
        (f"{CLEAN} e4\n{CLEAN}", [Flaw.NOT_A_MOVE, "FfBe"]),
        (f"F {'(' * 50}{')' * 50} f * F {'(' * 9999}{')' * 9999}", ["Ff", "F"]),
        *((text, []) for text in ("", "Dear Ama,\n\nA fine day.", '{"a": [1]}', "<html>", "14,20")),
    ],
)
def test_a_file_is_split_into_its_games(text, games):
    assert moves_or_flaws(text) == games


@pytest.mark.parametrize("quotes", ["“”", "''", "‘’", "„“", '"”', ("« ", " »"), ("", "")])
def test_tags_are_read_with_any_quotes_or_none(quotes):
    straight = CLEAN.replace("Abapa", "Quick").replace("*", "25-23")
    assert read(straight.replace(' "', f" {quotes[0]}").replace('"]', f"{quotes[1]}]")) == read(
        straight
    )


@pytest.mark.parametrize(
    "line", ['South "Ama"]', "South: Ama", "[South]", "[South-side “Ama”]", '(South "Ama")']
)
@pytest.mark.parametrize("game", [CLEAN, "1. F f 2. B e"])
def test_a_line_like_a_tag_is_never_dropped_without_a_word(line, game):
    record, notices = read(f"{line}\n{game}")
    assert record.moves == "FfBe"
    unread = Notice(Doubt.UNREAD_VARIATION, ply=1, written="South")
    assert notices in ([Notice(Doubt.UNREAD_TAG, written=line)], [unread])


@pytest.mark.parametrize("tag", ["[South “Ama”", '[South "Ama', f"[{'a' * 41} Ama]"])
def test_a_broken_tag_breaks_its_game(tag):
    assert moves_or_flaws(f"{tag}\n1. F f") == [Flaw.BAD_TAG]


@pytest.mark.parametrize(
    ("result", "winner"),
    [
        ("0.5-0.5", None),
        ("0,5-0,5", None),
        ("1/2-1/2", None),
        ("½-½", None),
        ("1-0", SOUTH),
        ("0-1", NORTH),
        ("1 - 0", SOUTH),
    ],
)
def test_a_result_in_points_names_the_winner_and_claims_no_score(result, winner):
    for text in (f"1. F f 2. B e {result}", f'[Result "{result}"] 1. F f 2. B e'):
        record, notices = read(text)
        assert (record.outcome, notices) == (Outcome(winner, Reason.RECORDED, (0, 0)), [])


def test_a_result_in_points_is_checked_against_the_moves():
    assert read(f"{ENDGAME} F 1-0")[1] == []
    assert read(f"{ENDGAME} F 0-1")[1] == [Notice(Doubt.RESULT, written="0-1", actual="25-20")]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1 F f 2 B e", "FfBe"),
        ("My games\n1 F f 2 B e", "FfBe"),
        ("1) F f 2) B e", "FfBe"),
        ("F, f, B, e", "FfBe"),
        ("1. 6 6 2. 2 5 3. 1", "FfBeA"),
        ("1. 6 (1. 5) 6 2. 2 5 3. 1 1-0", "FfBeA"),
        ("5 5 1 4 0", "FfBeA"),
        ("6 12 2 11 1", "FfBeA"),
        ("6 12 2 11 1.", "FfBeA"),
        ("5, 11, 1, 10, 0", "FfBeA"),
        ("# a remark\nF f\n# A fade\nB e\n# a remark", "FfBe"),
        (f"# a remark\n{CLEAN}\n# a remark\n", "FfBe"),
        (f"{START_FEN} FfBe", "FfBe"),
    ],
)
def test_other_ways_of_writing_moves(text, moves):
    record, notices = read(text)
    assert (record.moves, record.comments) == (moves, {})
    assert [notice.doubt for notice in notices] == [Doubt.UNREAD_VARIATION] * text.count("(")


def test_a_position_before_the_moves_is_where_they_start():
    assert read("1-0-0-0-0-1-1-0-0-0-0-2-23-20-S F") == read(f"{ENDGAME} F")
    with pytest.raises(MalformedError, match="12 pits"):
        read("4-4-4-4-4-4-4-4-4-4-4-0-0-S\n1. F f")


def test_numbered_pits_are_never_guessed():
    with pytest.raises(AmbiguousRecordError) as ambiguous:
        read("5 5 1 4")
    assert ambiguous.value.readings == ["EeAd", "FfBe"]
    with pytest.raises(MalformedRecordError) as illegal:
        read("6 1 6")
    assert (illegal.value.flaw, illegal.value.ply) == (Flaw.NO_SUCH_NUMBERING, 3)
    assert moves_or_flaws("1. F 6") == moves_or_flaws("1. 6 6 2. B") == [Flaw.NOT_A_MOVE]


def test_playstrategys_pgn_is_read_by_the_abapa_rules():
    record, notices = read(
        '[P1 "Ama"]\n[P2 "Kofi"]\n[Result "0-1"]\n[Variant "Oware"]\n[ECO "?"]\n'
        '[Termination "Time forfeit"]\n\n'
        "1. f1c2 { [%clk 0:03:00] } 1... a2d1 { [%clk 0:03:00] } 0-1"
    )
    outcome, names = Outcome(NORTH, Reason.TIMEOUT, (0, 0)), {"South": "Ama", "North": "Kofi"}
    assert (record, notices) == (Record(ABAPA, START, "Ff", outcome, names), [])


def test_comments_are_written_only_in_braces_and_only_after_a_move():
    record, _ = read("{Before} 1. F ; a {fine} move\nf")
    assert write_ogn(record).endswith("\n1. F {Before the first move: Before} {a (fine) move} f\n")
    assert write_ogn(replace(record, moves="", comments={0: "Win"})).endswith(
        '[Comment "Win"]\n\n*\n'
    )


def test_tags_and_comments_are_bounded():
    record, notices = read(f'[South "{"a" * 256}"] F {{{"b" * 3000}}} {{{"b" * 3000}}}')
    assert (len(record.tags["South"]), len(record.comments[1])) == (255, 4000)
    assert notices == [Notice(Doubt.LONG_TAGS, written="South"), Notice(Doubt.LONG_COMMENTS, ply=1)]
    assert moves_or_flaws("".join(f'[T{n} "a"]' for n in range(101)) + "F") == [Flaw.TOO_MANY_TAGS]


def test_malformed_and_illegal_are_different_errors():
    with pytest.raises(MalformedRecordError) as malformed:
        read("FfBeXa")
    assert (malformed.value.ply, malformed.value.text) == (5, "Xa")
    with pytest.raises(IllegalRecordError) as illegal:
        read("1. F a 2. F")
    assert (illegal.value.ply, illegal.value.bar) == (3, Bar.EMPTY)


def test_moves_after_the_end_are_left_off():
    record, notices = read(f"{ENDGAME} F+2 f A {{well played}}")
    assert (record.moves, record.outcome) == ("F", Outcome(SOUTH, Reason.MAJORITY, (25, 20)))
    assert (notices, record.comments) == ([Notice(Doubt.LEFT_OFF, 2, 1)], {1: "well played"})


def test_the_moves_overrule_gains_and_a_result():
    record, notices = read(f'{ENDGAME}[Result "20-28"] F+3')
    assert record.outcome.score == (25, 20)
    assert notices == [
        Notice(Doubt.GAINS, 1, 1, "F+3", "2"),
        Notice(Doubt.RESULT, written="20-28", actual="25-20"),
    ]


def test_the_last_gain_includes_the_movers_own_sweep():
    record, notices = read(f"{SWEEP} F+5")
    assert (record.outcome, notices) == (Outcome(NORTH, Reason.FEW_SEEDS, (23, 25)), [])
    assert write_ogn(record).endswith("\n1. F+5 23-25\n")


@pytest.mark.parametrize(
    ("tags", "outcome"),
    [
        ('[Result "20-28"]', Outcome(NORTH, Reason.RECORDED, (20, 28))),
        ('[Result "24-24"]', Outcome(None, Reason.RECORDED, (24, 24))),
        (
            '[Result "9-3"][Termination "Resignation"][Winner "North"]',
            Outcome(NORTH, Reason.RESIGNATION, (9, 3)),
        ),
        ('[Termination "forfeit"][Winner "South"]', Outcome(SOUTH, Reason.FORFEIT, (0, 0))),
        ('[Result "9-3"][Termination "agreement"]', Outcome(None, Reason.AGREEMENT, (9, 3))),
        ('[Termination "rain"][Winner "Draw"]', Outcome(None, Reason.RECORDED, (0, 0))),
    ],
)
def test_moves_that_stop_early_keep_the_records_own_result(tags, outcome):
    record, notices = read(f"{tags} F f")
    assert (record.outcome, notices) == (outcome, [])
    assert read(write_ogn(record)) == (record, [])


def test_a_very_long_game_is_like_any_other():
    record, _ = read(long_game(700))
    assert read(write_ogn(record))[0].moves == long_game(700)


def test_quick_games_say_so():
    assert '[Variant "Oware Quick"]' in write_ogn(Record(QUICK, START, "F", None))


phrases = st.lists(st.text('aF1.é#[]();"\\*-', min_size=1, max_size=9), min_size=1, max_size=25)


@st.composite
def records(draw):
    fen = draw(st.sampled_from([START_FEN, "2-1-0-3-1-2-1-1-4-0-2-1-15-15-N"]))
    game = Game.from_fen(fen, draw(st.sampled_from(RuleSet)))
    dice = draw(st.randoms(use_true_random=False))
    for _ in range(draw(st.integers(0, 200))):
        if game.outcome is None:
            game = game.play(dice.choice(game.legal()))
    early = Outcome(draw(st.sampled_from([SOUTH, NORTH])), Reason.TIMEOUT, game.stores)
    text = phrases.map(" ".join)
    tags = draw(st.dictionaries(st.sampled_from(["South", "Annotator"]), text))
    comments = draw(st.dictionaries(st.integers(0, game.ply), text, max_size=3 * bool(game.ply)))
    return Record(game.rule_set, game.start, game.moves, game.outcome or early, tags, comments)


@given(records())
def test_what_is_written_is_read_back(record):
    assert [judged(game) for game in read_ogn(write_ogn(record) * 2)] == [(record, [])] * 2
    assert max(map(len, write_ogn(replace(record, tags={})).splitlines())) < 80


SPELLINGS = [
    dict(zip(LETTERS, words.split(), strict=True))
    for words in (
        "A B C D E F a b c d e f",
        "1 2 3 4 5 6 1 2 3 4 5 6",
        "0 1 2 3 4 5 0 1 2 3 4 5",
        "1 2 3 4 5 6 7 8 9 10 11 12",
        "0 1 2 3 4 5 6 7 8 9 10 11",
        "a1a1 b1a1 c1a1 d1a1 e1a1 f1a1 f2a1 e2a1 d2a1 c2a1 b2a1 a2a1",
    )
]


@given(
    records().filter(lambda record: record.moves),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["", "{}. ", "{}.", "{}) "]),
    st.sampled_from([" ", ", ", "\r\n", "\n# a remark\n"]),
)
def test_however_a_game_is_spelt_it_is_never_read_as_another(record, spelling, number, gap):
    words = [
        ("" if ply % 2 else number.format(ply // 2 + 1)) + spelling[pit]
        for ply, pit in enumerate(record.moves)
    ]
    text = f"[Variant {record.rule_set}]\n{write_fen(record.start)} {gap.join(words)}"
    try:
        readings = [read(text)[0].moves]
    except AmbiguousRecordError as ambiguous:
        readings = ambiguous.readings
    assert record.moves in readings


SCRAPS = [*'FfBe{}();[]"\\*+-.?\n \0', "1.", "+2", "24-24", "99-99", ENDGAME, *CLEAN.splitlines()]
SCRAPS += ['[FEN "', '[Date "0000"]', '[Winner "North"]', '[Termination "majority"]']
SCRAPS += [*"“”'#056", "12", "1)", "1-0", "½-½", "f1c2", "[South ", START_FEN]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_records_that_can_be_written_or_the_engines_own_errors(text):
    for transcript in read_ogn(text):
        try:
            record, _ = judged(transcript)
        except (MalformedError, IllegalError):
            continue
        again, _ = read(write_ogn(record))
        assert (again.moves, again.outcome) == (record.moves, record.outcome)
        assert again.variations.lines == record.variations.lines


@pytest.mark.parametrize(
    "unit",
    [
        "{",
        "{\n",
        "(",
        "(A",
        "(A{x})",
        "[",
        '[a "',
        '[a "\\',
        '" ',
        "[ ",
        " ",
        "1",
        "F",
        "Ff",
        "Ffx",
        "{}",
        "\n[a",
        '[a "x]',
        "[a x",
        "1 ",
        "1-",
        "#\n",
        "\n",
    ],
)
def test_reading_takes_linear_time(unit):
    started = time.process_time()
    for opening in ("", '[a "', "F {"):
        list(read_ogn(opening + unit * (120_000 // len(unit)) + "x"))
    assert time.process_time() - started < 2


def test_a_run_of_pits_as_long_as_a_file_takes_linear_time():
    started = time.process_time()
    assert moves_or_flaws("Ff" * 2_500_000 + "xx") == [Flaw.NOT_A_MOVE]
    assert time.process_time() - started < 2
