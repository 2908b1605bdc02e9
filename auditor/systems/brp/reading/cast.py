"""Who is in the fight: the roster's characters, and those whom only the log names."""

import re
from collections import Counter
from dataclasses import dataclass, field

from auditor.names import name_key
from auditor.replay.ledger import Combatant
from auditor.replay.result import Sitting
from auditor.script.people import resembles
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading import chair
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.reading.posts import Draft, Reader, drafts_of
from auditor.systems.brp.roster import Sheet
from grammars.brp.cues import Cue
from grammars.brp.lexicon import Lexicon
from grammars.words import words_of

_SUBJECT = (
    "(?: INTENT [^ WORD NAME BREAK]{0,5} | (?<! [^ BREAK COLON] ) ) (?P<name> [WORD NAME NAMES] )"
    " (?= [WORD ATTACK MOVE CAST INTENT GUARDING HIT TAKES IS] )"
)
_TAG = "(?: HASH? [FEW SMALL ORDINAL] )?"
_NAME = f"(?P<name> [FIRST SECOND THIRD]? WORD{{1,2}}? {_TAG} )"
_WITH_A_FIGURE = f"""(?: THE | (?<! [^ BREAK COLON COMMA DASH CLOSE AND] ) ) {_NAME}
    (?: [IS NOW ON COLON DOWN_TO HAS OPEN MOVE FROM]{{0,3}} MINUS? [LEFT BEFORE]
    | [OPEN COMMA] DEX | COLON? DEX RANKED)"""
_WITH_A_ROLL = f"""(?: THE | (?<! [^ BREAK COLON DASH] ) ) {_NAME}
    (?: WITH OWNED? WEAPON | OPEN [^ CLOSE]{{1,4}} CLOSE )?
    (?: [LEVEL SECOND FIRST HIS]{{0,2}} GUARDING | [ATTACK HIT MISS] ) [^ BREAK]{{0,16}} [ROLL CHANCE]"""
_AS_AN_OWNER = "THE (?P<name> WORD{1,2}? ) (?: [WORD WEAPON] OPEN [ROLL CHANCE] | [PART GUARDING ARMOR] )"
_PLAYS = "INTENT | CHANCE | D100 | [NAME ME] [WORD IS TO]? [ATTACK MOVE] | DISTANCE METRES (?! WORD )"
_NOT_NAMES = frozenset(
    words_of(
        """status final current totals total end now there here result results summary summation hp which what both
        everyone anyway meanwhile finally last next rolls order melee missile missiles combat one ooc edit same back
        stay will hold keep draw drop try get let going gonna time thing other door ground floor wall way spot right"""
    )
)


@dataclass
class Cast:
    reader: Reader
    fighters: list[Fighter] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    narrated: set[Post] = field(default_factory=set)
    """The GM's posts."""
    absent: set[Fighter] = field(default_factory=set)
    """NPCs on the roster whom no post names. They may be there under another name, or belong to another fight."""

    def played_by(self, speaker: str) -> list[Fighter]:
        key = name_key(speaker)
        return [
            one
            for one in self.fighters
            if not one.npc and key in map(name_key, (*one.sheet.screen_names, one.combatant.player or ""))
        ]

    def join(self, sheet: Sheet, *, npc: bool, player: str | None = None, listed: bool = False) -> Fighter:
        fighter = Fighter(Combatant(sheet.name, npc, player, sheet.hp), sheet, listed)
        lexicon = self.reader.lexicon
        for weapon in sheet.weapons or ():
            fighter.arms.append(Arm(weapon.name, lexicon.kind_of(weapon.name), weapon))
            family = fighter.arms[-1].family
            for name in (weapon.name, *weapon.name.split()[-1:]):
                lexicon.add(name, Cue.SHIELD if family == "shield" else Cue.WEAPON, family)
        for skill in sheet.skills:
            lexicon.add(skill.replace("_", " "), Cue.SKILL)
        self.fighters.append(fighter)
        self.reader.add(sheet.name, fighter)
        return fighter


def assemble(sitting: Sitting, sheets: list[Sheet]) -> Cast:
    cast, drafts = Cast(Reader(Lexicon())), drafts_of(sitting.script)
    speakers = list(dict.fromkeys(draft.speaker for draft in drafts))
    for sheet in sheets:
        own = {name_key(name) for name in (*sheet.screen_names, sheet.name)}
        player = next((speaker for speaker in speakers if name_key(speaker) in own), None)
        npc = bool(player and sitting.runners.runs(player, 0)) if sheet.npc is None else sheet.npc
        cast.join(sheet, npc=npc, player=None if npc else player, listed=True)
    posts = [cast.reader.read(draft) for draft in drafts]
    players = {name_key(one.combatant.player) for one in cast.fighters if one.combatant.player}
    narrated = chair.narrated(posts, sitting.runners, players)
    told = [draft for draft, flag in zip(drafts, narrated, strict=True) if flag]
    for speaker in speakers:
        own_posts = [post for post, flag in zip(posts, narrated, strict=True) if post.speaker == speaker and not flag]
        if own_posts and not cast.played_by(speaker):
            _seat(speaker, own_posts, told, cast)
    for fighter in cast.fighters:
        if fighter.combatant.player:
            cast.reader.add_screen_name(fighter.combatant.player, fighter)
        elif fighter.sheet.npc is None and not fighter.sheet.screen_names:
            fighter.combatant.npc = True
    for draft in told:
        _meet_strangers(cast.reader.read(draft).whole, cast)
    _meet_targets([post for post, flag in zip(posts, narrated, strict=True) if not flag], told, cast)
    cast.posts = [cast.reader.read(draft) for draft in drafts]
    named = {one for post in cast.posts for token in post.tokens for one in token.who or ()}
    cast.fighters = [one for one in cast.fighters if one in named or one.combatant.player or one.npc]
    cast.absent = {one for one in cast.fighters if one not in named and one.npc}
    cast.narrated = {post for post, flag in zip(cast.posts, narrated, strict=True) if flag}
    return cast


def _seat(speaker: str, posts: list[Post], told: list[Draft], cast: Cast) -> None:
    """Find the character of a poster whom the roster does not list: the one whom they make the subject."""
    unclaimed = [one for one in cast.fighters if not one.npc and not one.combatant.player]
    narration = "\n".join(row.written for draft in told for row in draft.rows)
    proper = {word.lower() for word in re.findall(r"\b[^\W\d_a-z]\w+", narration)}
    proper -= set(re.findall(r"\b[a-z]\w+", narration)) | _NOT_NAMES
    votes: Counter[str] = Counter()
    for post in posts:
        whole = post.whole
        for start in whole.all(_SUBJECT):
            found = whole.at(start, _SUBJECT)
            token = whole[found.start("name") if found else start]
            word = token.text.removesuffix("'s")
            if token.who and token.who[0] in unclaimed:
                token.who[0].combatant.player = speaker
                return
            declared = whole.cue(start) == Cue.INTENT or whole.at(start + 1, "INTENT")
            acts = found and whole.at(found.end(), "[ATTACK MOVE CAST INTENT]")
            if not token.who and word not in _NOT_NAMES and (word in proper or (declared and acts)):
                votes[word] += 1 + 2 * bool(declared)
    if alike := [one for one in unclaimed if resembles(speaker, one.name)]:
        alike[0].combatant.player = speaker
    elif any(post.whole.has(_PLAYS) for post in posts) or votes:
        own_name = not votes or any(word in votes or word in proper for word in speaker.lower().split())
        cast.join(Sheet(name=speaker if own_name else votes.most_common(1)[0][0].title()), npc=False, player=speaker)


def _meet_targets(posts: list[Post], told: list[Draft], cast: Cast) -> None:
    """Whom a player attacks, where the GM speaks of them too."""
    narration = " ".join(word.removesuffix("'s") for draft in told for row in draft.rows for word in row.words)
    labels = {post.whole[at].text for post in posts for at in post.whole.all("WORD (?= [WORD JOIN]? CHANCE )")}
    for post in posts:
        for at in post.whole.all("(?<= [ATTACK HIT ON] THE ) WORD (?= [BREAK COMMA AND WITH] )"):
            word = post.whole[at].text
            aimed = post.whole.between(at - 7, at).has("[ATTACK HIT WEAPON]")
            if (
                aimed
                and f"the {word} " in narration
                and word not in labels | _NOT_NAMES
                and not cast.reader.names.is_exact(word)
            ):
                cast.join(Sheet(name=word.removesuffix("'s").title()), npc=True)


def _meet_strangers(post: Passage, cast: Cast) -> None:
    """Whoever the GM gives hit points, a DEX or a roll."""
    for written in (_WITH_A_FIGURE, _WITH_A_ROLL, _AS_AN_OWNER):
        for start in post.all(written):
            found = post.at(start, written)
            words = [post[place].text for place in range(*found.span("name"))] if found else []
            if written is _AS_AN_OWNER and not words[-1].endswith("'s"):
                continue
            while words and words[0] in _NOT_NAMES:
                del words[0]
            name = " ".join(word for word in words if word != "#").removesuffix("'s")
            if len(name) > 2 and not any(name_key(one.name) == name_key(name) for one in cast.fighters):
                _, known = cast.reader.names.at(name.split(), 0)
                if not (known and " " not in name and cast.reader.names.is_exact(name)):
                    cast.join(Sheet(name=name.title()), npc=True)
