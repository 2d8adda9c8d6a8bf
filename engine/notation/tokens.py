"""The text of a record, cut into tags, moves, comments and the rest.

It takes linear time on any text: whatever a pattern looks through and then gives up on is short,
or is consumed by a later one.
"""

import re
from collections.abc import Iterator

from engine.notation.record import TAG_NAMES

Token = re.Match[str]

DRAW = r"(?: 0[.,]5 | 1/2 | ½ ) [ ]?[-–][ ]? (?: 0[.,]5 | 1/2 | ½ )"
_PITS = r"[A-Fa-f]{1,4000}+ (?! [^\W\d] | [0-9]++ (?![.)]) )"  # Not the start of "Final" or "e4".
_TOKEN = re.compile(
    r"""
    (?P<gap> [\s,!?.…\ufeff\x1a]*+ )
    (?:
        (?P<fen> (?: [0-9]{1,2} - ){8,20} [SNsn] \b )
      | (?P<result> (?: DRAW | [0-9]{1,2} [ ]?[-–][ ]? [0-9]{1,2} ) (?! [\w-] | \.[0-9] ) | \* )
      | (?P<number> (?P<count> [0-9]++ ) (?: (?P<mark> [.)] ) | (?<![0-9]{4}) (?= \s*+ PITS ) ) )
      | (?P<move>
          (?:
              (?P<square> [a-f][12] ) [a-f][12] \b
            | (?P<numeral> 1[0-2] | [0-9] ) (?! [\w/:-] )
            | (?P<pits> PITS | (?: [A-F][a-f] ){2,1000} [A-F]? )  # or the sound start of "FfBeXa"
          )
          (?: [ ]?\+ (?P<gain> [0-9]{1,2} ) )?
        )
      | (?P<tag>
          \[ [ \t]*+ (?P<name> [^\W\d] \w{0,39}+ ) (?= [ \t\xa0:="“] ) [ \t\xa0:=]*+
          (?:
              " (?P<quoted> (?: [^"\\\n]++ | \\[^\n] | "(?![ \t]*+\]) ){0,1000} ) " [ \t]*+
              # After a straight quote it must end its line, which the pattern above has searched.
            | (?= [^"] | [^\[\]\n]*+ \] [ \t]*+ (?: \n | \Z ) ) (?P<loose> [^\[\]\n]*+ )
          )
          \]
        )
      | (?P<bad_tag> \[ [ \t]*+ [^\W\d] \w*+ [ \t\xa0:="“] [^\n]*+ )
      | (?P<remark> \# [^\n]*+ )
      | (?P<comment>
          ; [^\n]*+
        | \{ [^{}]*+ \}
        | \{ .*? (?: \} | (?= \n [ \t]*+ \[ \w++ [ ] ) | \Z )  # if left open, to the next game
        )
      | (?P<open> \( )
      | (?P<close> \) )
      | (?P<other> [^\s{}()\[;]++ | \S )
      | \Z
    )
    """.replace("DRAW", DRAW).replace("PITS", _PITS),
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(["\\])')
_QUOTES = "\"'“”„‟‘’‚«»‹›″`´"
_LIKE_A_TAG = re.compile(
    rf"^[ \t]*+(?:\[[ \t]*+[^\W\d]|\(?(?:{'|'.join(TAG_NAMES)})[ \t]*+[:={_QUOTES}]).*",
    re.IGNORECASE | re.MULTILINE,
)


def tokens(text: str) -> Iterator[tuple[str, Token]]:
    """Each with its kind. Lines must end in a bare line feed."""
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind is None or kind == "gap":
            return
        # In the middle of a line, "#1" and "[good move]" are only words.
        is_doubtful = token["loose"] and token["name"].lower() not in TAG_NAMES
        if (kind == "remark" or is_doubtful) and not starts_a_line(token):
            yield "other", token
        else:
            yield "tag" if kind == "fen" else kind, token


def starts_a_line(token: Token) -> bool:
    return token.start() == 0 or "\n" in token["gap"]


def text_of(token: Token) -> str:
    return token.string[token.end("gap") : token.end()]


def tag_of(token: Token) -> tuple[str, str]:
    """Its name and its value. A bare position is a FEN tag."""
    if token["fen"]:
        return "FEN", token["fen"]
    if token["loose"] is None:
        return token["name"], _ESCAPE.sub(r"\1", token["quoted"])
    value = token["loose"].strip()
    if value and value[0] in _QUOTES:
        value = value[1:-1] if value[-1] in _QUOTES else value[1:]
    return token["name"], value


def line_like_a_tag(text: str) -> str | None:
    found = _LIKE_A_TAG.search(text)
    return found[0].strip() if found else None
