"""What a record says beside its moves: its tags and comments, tidied and cut to length.

They are cut here, before anything normalises them, which takes quadratic time on a run of accents.
"""

import re

from engine.notation.reading import Transcript
from engine.notation.record import (
    BEFORE_THE_FIRST_MOVE,
    LONGEST_COMMENT,
    LONGEST_TAG,
    TAG_NAMES,
    Doubt,
    Notice,
)

_UNKNOWN = re.compile(r"\s*+(\?[-?./]*+)?\s*+")
_CLOCK_READING = re.compile(r"\[%clk [0-9:.]{1,12}\]")


def tags_of(transcript: Transcript, notices: list[Notice]) -> dict[str, str]:
    """Those that have a value, under their usual names."""
    tags = {}
    for key, (name, written) in transcript.tags.items():
        if not _UNKNOWN.fullmatch(written):
            usual = TAG_NAMES.get(key, name)
            # P1 stands for South only in a record that has no South.
            is_taken = usual.lower() != key and usual.lower() in transcript.tags
            tags[name if is_taken else usual] = " ".join(written.split())
    if long := [name for name, value in tags.items() if len(value) > LONGEST_TAG]:
        notices.append(Notice(Doubt.LONG_TAGS, len(long), written=long[0]))
    if transcript.unread_tag:
        notices.append(Notice(Doubt.UNREAD_TAG, written=transcript.unread_tag[:40]))
    return {name: cut(value, LONGEST_TAG) for name, value in tags.items()}


def comments_of(transcript: Transcript, last_ply: int, notices: list[Notice]) -> dict[int, str]:
    """Those on moves that were left off go to the last move."""
    words: dict[int, list[str]] = {}
    for ply, comments in transcript.comments.items():
        for comment in comments:
            said = paragraph_of([comment])
            place = min(ply, last_ply)
            if ply == 1 and said.startswith(BEFORE_THE_FIRST_MOVE):
                place, said = 0, said.removeprefix(BEFORE_THE_FIRST_MOVE)
            if said:
                words.setdefault(place, []).append(said)
    whole = {ply: " ".join(said) for ply, said in words.items()}
    if long := [ply for ply, comment in whole.items() if len(comment) > LONGEST_COMMENT]:
        notices.append(Notice(Doubt.LONG_COMMENTS, len(long), long[0]))
    return {ply: cut(comment, LONGEST_COMMENT) for ply, comment in whole.items()}


def paragraph_of(comments: list[str]) -> str:
    return " ".join(_CLOCK_READING.sub("", " ".join(comments)).split())


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
