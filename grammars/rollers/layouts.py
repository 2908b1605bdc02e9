"""One grammar for each roller's layout. A new roller is one more entry in `LAYOUTS`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pyparsing import Regex

from grammars.rollers.dice import (
    DIE,
    EXPRESSION,
    FACE_LIST,
    GROUP,
    NUMBER,
    SIGN,
    START,
    TOTAL,
    Throw,
    groups_in,
    numbers_in,
    terms_of,
    throw_of,
)

Fields = Mapping[str, str | None]


def _shown(fields: Fields) -> list[Throw]:
    """An expression, then perhaps its faces in brackets, then perhaps its total."""
    return [throw_of(fields["dice"] or "", groups_in(fields.get("shown") or ""), fields.get("total"))]


@dataclass(frozen=True, slots=True)
class Layout:
    name: str
    writer: Literal["bot", "forum", "site", "anyone"]
    """A chat bot, a forum's own roller, a site that people paste from, or a shape that people also type freely."""
    cues: tuple[str, ...]
    """Text without any of these, in lower case, is not worth trying."""
    token: Regex
    """Its groups: `dice`, and any of `name`, `label`, `stamp`, `shown` and `total`."""
    throws: Callable[[Fields], list[Throw]] = _shown


def _listed(fields: Fields) -> list[Throw]:
    """Faces without brackets."""
    return [throw_of(fields["dice"] or "", [numbers_in(fields["shown"] or "")], fields.get("total"))]


def _inline(fields: Fields) -> list[Throw]:
    """Each kind of dice has its faces beside it."""
    text = fields["dice"] or ""
    expression = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text)
    return [throw_of(expression, groups_in(text), fields["total"] or fields.get("sum"))]


def _maiden(fields: Fields) -> list[Throw]:
    request = re.sub(r"^[/!]r\w* | ! .*|(?<=\d) (?=[kd][hl]?\d)", "", (fields["dice"] or "").strip("[]() "))
    groups = groups_in(fields["shown"] or "")
    if re.fullmatch(EXPRESSION, request, re.I):
        # It sorts its faces, so one list for several kinds of dice does not say which is whose.
        return [throw_of(request, groups if len(groups) >= len(terms_of(request)[0]) else [], fields["total"])]
    dice = re.findall(DIE, request, re.I)
    return [throw_of(f"{die}!", [faces], None) for die, faces in zip(dice, groups, strict=False)]


def _rpol(fields: Fields) -> list[Throw]:
    expressions, totals = (fields["dice"] or "").split(","), (fields["totals"] or "").replace(" ", "").split(",")
    faces = numbers_in(fields["shown"] or "")
    if len(expressions) == 1:
        expressions *= len(totals)
    counts = [sum(dice.count for dice in terms_of(expression)[0]) for expression in expressions]
    labels = (fields["label"] or "").rstrip(". ").split(", ")
    throws = []
    for place, (expression, total) in enumerate(zip(expressions, totals, strict=False)):
        own = faces[sum(counts[:place]) : sum(counts[: place + 1]) if place + 1 < len(totals) else None]
        throw = throw_of(expression + ("!" if fields["how"] else ""), [own] if own else [], total)
        throws.append(replace(throw, label=labels[place]) if len(labels) == len(totals) else throw)
    return throws


def _results(fields: Fields) -> list[Throw]:
    lists = re.findall(rf"results?: ?({FACE_LIST})", fields["shown"] or "", re.I)
    return [throw_of(fields["dice"] or "", [numbers_in(faces) for faces in lists], fields["total"])]


def _orokos(fields: Fields) -> list[Throw]:
    lists = re.findall(r"=([^=\]]*)", fields["shown"] or "")
    return [throw_of(fields["dice"] or "", [numbers_in(faces) for faces in lists], fields["total"])]


def _castle(fields: Fields) -> list[Throw]:
    """Invisible Castle lists the modifier with the faces."""
    dice, modifier = terms_of(fields["dice"] or "")
    faces = numbers_in(fields["shown"] or "")
    if len(faces) == sum(kind.count for kind in dice) + 1 and faces[-1] == abs(modifier):
        faces.pop()
    return [throw_of(fields["dice"] or "", [faces], fields["total"])]


def _typed_faces(fields: Fields) -> list[Throw]:
    [throw] = _listed(fields)
    fits = len(throw.dice) == 1 and len(throw.dice[0].faces) == throw.dice[0].count and not throw.modifier
    return [throw] if fits else []


def _typed_total(fields: Fields) -> list[Throw]:
    """`1d20 = 23` may have a bonus in it that was not written, so 23 is not taken for the face."""
    [throw] = _shown(fields)
    if throw.possible or throw.modifier or throw.dice[0].sides == 100:
        return [throw]
    return [replace(throw, dice=terms_of(throw.expression)[0])]


def _token(pattern: str) -> Regex:
    return Regex(pattern, flags=re.I | re.M)


_NAME = r"(?P<name>[^\s@][^\n]{0,47}?)"
_REASON = r"(?P<label>[^\n🎲]{1,200})"
_SUM = rf"(?P<shown>(?:{NUMBER}{SIGN}){{0,4}}{GROUP}(?:{SIGN}(?:{GROUP}|{NUMBER})){{0,20}})"
_EQUALS = rf" {{0,2}}= {{0,2}}{TOTAL}"
_NOTE = r"(?: ?\[[a-z][a-z ]{0,30}\])?"
_INLINE_DIE = rf"{DIE} ?\({FACE_LIST}\)"
_INLINE_TERM = rf"{SIGN}(?:{_INLINE_DIE}|{NUMBER}(?!d\d)){_NOTE}"
_INLINE = rf"(?P<dice>(?:{NUMBER} ?\+ ?){{0,4}}{_INLINE_DIE}{_NOTE}(?:{_INLINE_TERM}){{0,20}})"
_ROLLEM_DIE = rf"\[{FACE_LIST}\] ?{DIE}"
_PLAIN = EXPRESSION.replace("?P<dice>", "?:")
# A typed number is a result only if no sum, fraction, chance or score goes on from it.
_ENDS = r"(?![\w%/]|[.:]\d| ?[-+−*x×/=] ?[(\d]| ?(?:pts|points?|poynts?|hp)\b)"
# In `1d8+1 - 4+1 = 5` the dash parts the dice from their faces.
_NO_DASH = r"(?![\dd+]{2,30} - \d\d?\+\d)"
# In `3d6 = 1,2,1 + 1d4 = 1` the d4 has no 1 added to it.
_NO_LAST_FACE = r"(?!(?:(?<=\d,)|(?<=\d, ))\d+ ?\+)"

LAYOUTS = (
    Layout(
        "rpol",
        "forum",
        (" using ",),
        _token(
            r"(?:^|(?P<stamp>\b\d\d?:\d\d, [\w ]{3,24}): )(?:Secret Roll: )?(?P<name>[^\s\d][^\n:]{0,79}?),? rolled "
            rf"(?P<totals>-?{NUMBER}(?:, ?-?{NUMBER}){{0,20}}) using (?P<dice>{_PLAIN}(?:, ?{_PLAIN}){{0,20}})"
            r"(?P<how>, (?:dropping|rerolling|keeping) [a-z ]{1,40}?(?=\.| with))?"
            rf"(?:,? with rolls of (?P<shown>{FACE_LIST}))?\.?"
            r"(?: {1,3}(?!\(Fudged)(?P<label>[^\n]{1,200}?))?(?: {0,3}\(Fudged [^\n)]{1,20}\)\.?)?(?= *$| \d\d?:\d\d, )"
        ),
        _rpol,
    ),
    Layout(
        "dice-maiden",
        "bot",
        ("request:",),
        _token(
            rf"(?:(?:🎲|:game_die:) ?|^)(?:@?(?!🎲|:game_die:){_NAME} )?Request: (?P<dice>[^\n:]{{1,80}}?) Rolls?: "
            rf"(?P<shown>{GROUP}(?:[^\n=:\[]{{0,12}}{GROUP}){{0,20}})[^\n=:]{{0,12}}?(?:Result:|=) ?{TOTAL}"
            rf"(?: Reason: {_REASON})?"
        ),
        _maiden,
    ),
    Layout(
        "rollem",
        "bot",
        ("⟵", "←"),
        _token(
            rf"(?:^@{_NAME}, )?(?:['‘](?P<label>[^\n]{{1,200}}?)['’], {{1,2}})?(?<![\w-]){TOTAL} {{1,2}}[⟵←] {{1,2}}"
            rf"(?P<dice>(?:{NUMBER}{SIGN}){{0,4}}{_ROLLEM_DIE}(?:{SIGN}(?:{_ROLLEM_DIE}|{NUMBER})){{0,20}})"
        ),
        _inline,
    ),
    Layout(
        "avrae",
        "bot",
        ("total:",),
        _token(
            rf"(?:@{_NAME} {{0,3}}(?:🎲|:game_die:)\s{{1,4}}(?:(?P<label>[^\n]{{1,200}}?): {{1,2}})?|{START})"
            rf"{_INLINE}\s{{1,4}}Total: ?{TOTAL}"
        ),
        _inline,
    ),
    Layout(
        "myth-weavers",
        "forum",
        ("result",),
        _token(
            rf"(?:Dice Roll:\s{{0,3}}|{START}){EXPRESSION}"
            rf"(?P<shown>(?:\s{{1,4}}d{NUMBER} Results?: ?{FACE_LIST}){{1,20}})"
            rf"(?:\s{{0,3}}\(Total = {TOTAL}\))?"
        ),
        _results,
    ),
    Layout(
        "smf",
        "forum",
        (", total",),
        _token(
            rf"\bRolled {EXPRESSION} ?: (?P<shown>{NUMBER}(?:, ?{NUMBER}){{0,999}})(?:{SIGN}{NUMBER})?, total {TOTAL}"
        ),
        _listed,
    ),
    Layout(
        "forum-roller",
        "forum",
        ("for a total",),
        _token(rf"{START}{EXPRESSION} rolled for a total of:? {TOTAL}(?: (?P<shown>{GROUP}))?"),
    ),
    Layout(
        "orokos",
        "site",
        ("[",),
        _token(
            rf"{START}{EXPRESSION}(?: {{1,2}}| ?[:=] ?){TOTAL}"
            rf"(?P<shown>(?: {{0,2}}\[{DIE} ?= ?(?:{FACE_LIST}|\[{FACE_LIST}\])\]){{1,20}})"
        ),
        _orokos,
    ),
    Layout(
        "invisible-castle",
        "site",
        ("= (",),
        _token(rf"{START}{EXPRESSION} ?(?:→|->) ?\[(?P<shown>\d[-\d, ]{{0,2000}})\] = \({TOTAL}\)"),
        _castle,
    ),
    Layout(
        "paizo",
        "forum",
        ("⇒",),
        _token(rf"{START}{EXPRESSION} ?⇒ ?(?:{_SUM} ?= ?)?{TOTAL}(?! ?[-+] ?[(\d])"),
    ),
    Layout(
        "gamers-plane",
        "forum",
        ("(",),
        _token(rf"{START}\(?{EXPRESSION}(?:\)\s{{1,4}}| ?: ?)(?=[-+ \d]{{0,40}}\(){_SUM}{_EQUALS}"),
    ),
    Layout("phpbb", "forum", ("[",), _token(rf"{START}{EXPRESSION} ?: ?(?=[-+ \d]{{0,40}}\[){_SUM}{_EQUALS}")),
    Layout("coyote-code", "site", ("[", "("), _token(rf"{START}{EXPRESSION} ?(?:=>?|→|->) ?{_SUM}{_EQUALS};?")),
    Layout("avrae", "anyone", ("(",), _token(rf"{START}{_INLINE}(?:{_EQUALS}{_ENDS}|(?! ?[-+=\w]))"), _inline),
    Layout("typed", "anyone", ("[", "("), _token(rf"{START}{EXPRESSION} ?(?:=>?|→|⇒|->|:) ?{_SUM}{_ENDS}")),
    Layout(
        "typed",
        "anyone",
        ("=", ":"),
        _token(
            rf"{START}{EXPRESSION} ?[:=] ?(?P<shown>{NUMBER}(?:(?:, ?| and | ){NUMBER}){{1,20}}){_ENDS}(?!, ?[+\d])"
        ),
        _typed_faces,
    ),
    Layout(
        "typed",
        "anyone",
        ("=", "→", "->"),
        _token(
            rf"{START}{_NO_DASH}{_NO_LAST_FACE}{EXPRESSION} ?(?:=>?|→|->) ?{TOTAL}{_ENDS}"
            r"(?!(?:,| and)? ?\d{1,9}(?:$|[^\w]))"
        ),
        _typed_total,
    ),
    Layout(
        "typed", "anyone", (" and g",), _token(rf"{START}{EXPRESSION} and g(?:ot|ets):? {TOTAL}{_ENDS}"), _typed_total
    ),
    Layout(
        "typed-loosely",
        "anyone",
        (":",),
        _token(
            rf"(?:(?<=: )|{START}(?=[^\s:]{{3,40}}: ))(?=\d){EXPRESSION}:? {TOTAL}"
            r"(?= *$|[,.;!](?! ?[+\d]\d{0,8}(?:$|\W))|\)| \(?(?:hit|miss|success|fail|to hit))"
        ),
    ),
)
