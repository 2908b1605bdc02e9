"""Who is in the fight: the roster's characters, and those whom only the log names."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import compress

from auditor.names import name_key
from auditor.replay.ledger import Combatant
from auditor.replay.result import Sitting
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading import chair
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.reading.posts import Draft, Reader, drafts_of
from auditor.systems.brp.reading.seating import Seating
from auditor.systems.brp.roster import Sheet
from grammars.brp import declarations as said
from grammars.brp.cues import Cue
from grammars.brp.lexicon import Lexicon
from grammars.brp.vocabulary import NOT_NAMES, NUMBER_WORDS

_TAG = "(?: HASH? [FEW SMALL ORDINAL] )?"
_NAME = f"(?P<name> [FIRST SECOND THIRD]? WORD{{1,2}}? {_TAG} )"
_WITH_A_FIGURE = f"""(?: THE | (?<! [^ BREAK COLON COMMA DASH CLOSE AND] ) ) {_NAME}
    (?: [IS NOW ON COLON DOWN_TO HAS OPEN MOVE FROM HP]{{0,3}} MINUS? [LEFT BEFORE]
    | (?: IS WORD{{1,2}} )? COMMA LEFT HP | [OPEN COMMA] DEX | COLON? DEX RANKED)"""
_WITH_A_LOSS = "(?<! [^ BREAK] ) (?P<name> WORD ) TAKES TAKEN [^ BREAK NAME NAMES]{0,10} [LEFT BEFORE]"
_WITH_A_ROLL = f"""(?: THE | (?<! [^ BREAK COLON DASH] ) ) {_NAME}
    (?: WITH OWNED? WEAPON | OPEN [^ CLOSE]{{1,4}} CLOSE | (?<= THE WORD ) WORD (?: COMMA WORD )? COMMA? AND )?
    (?: [LEVEL SECOND FIRST HIS]{{0,2}} GUARDING | [ATTACK HIT MISS] | ROLLED (?= A? ROLL VS ) )
    [^ BREAK]{{0,16}} [ROLL CHANCE]"""
_INTRODUCED = """(?<! [^ BREAK] ) THE? (?P<name> WORD ) [IS HAS] [^ BREAK LEFT]{1,24} STOP (?: HE HAS )? LEFT HP"""
_NAMED_AS_A_THING = "(?<! [^ BREAK] ) (?P<name> [WEAPON AMMO] ) HAS LEFT HP [COMMA AND]"
_ON_THE_MOVE = """(?<! [^ BREAK] ) THE (?P<name> WORD{1,2}? )
    (?: COMMA [^ BREAK COMMA]{1,9} COMMA | WORD [^ BREAK NAME NAMES]{1,10} AND )? MOVE [THE ALL]? DISTANCE"""
_ARMED = """(?<! [^ BREAK] ) THE (?P<name> WORD{1,2}? )
    (?: OPEN (?: WEAPON | WORD [FEW SMALL] [CLOSE COMMA] ) | [^ BREAK NAME NAMES AND COMMA]{0,7} WITH HIS WEAPON )"""
_WITH_A_WEAPON = """(?<! [^ BREAK COLON DASH] ) THE? (?P<name> WORD{1,2} ) [COMMA COLON DASH] WEAPON JOIN? CHANCE"""
_STRIKING = """(?<! [^ BREAK COLON DASH] ) THE (?P<name> WORD{1,2}? )
    (?: COMMA [^ BREAK NAME NAMES]{1,10} | WORD [^ BREAK NAME NAMES]{1,12} )?
    (?<= [COMMA AND WORD] ) ATTACK [^ BREAK]{0,8} [STOP COLON] [^ BREAK NAME NAMES GUARDING]{0,6} CHANCE"""
_AS_AN_ATTACKER = "(?<! [^ BREAK] ) (?P<name> WORD ) [ATTACK WEAPON]"
_AIMED_AT = "(?<= [ATTACK HIT ON] THE ) WORD (?= [BREAK COMMA AND WITH FOR] )"
_AS_A_SUBJECT = "(?<! [^ BREAK COLON] ) THE WORD [^ BREAK]{0,14} [ROLL ATTACK GUARDING]"
_AS_AN_OWNER = """(?: THE | (?<! [^ BREAK] ) (?= WORD WEAPON ) ) (?P<name> WORD{1,3}? )
    (?: [WORD WEAPON] OPEN [ROLL CHANCE] | WORD? [WEAPON AMMO] [JOIN NEED IS]{0,2} CHANCE
    | [PART GUARDING ARMOR] )"""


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
    chair.seat_the_gm(posts, sitting.runners, players)
    narrated = chair.narrated(posts, sitting.runners)
    told = list(compress(drafts, narrated))
    _seat(posts, narrated, told, cast)
    for fighter in cast.fighters:
        if fighter.combatant.player:
            cast.reader.add_screen_name(fighter.combatant.player, fighter)
        elif fighter.sheet.npc is None and not fighter.sheet.screen_names:
            fighter.combatant.npc = True
    played = [post for post, flag in zip(posts, narrated, strict=True) if not flag]
    struck = {post.whole[at].text for post in played for at in post.whole.all("(?<= [ATTACK HIT ON VS] ) WORD")}
    for post, draft in compress(zip(posts, drafts, strict=True), narrated):
        _meet_strangers(cast.reader.again(post, draft).whole, cast, struck)
    _meet_targets(played, list(compress(posts, narrated)), cast)
    cast.posts = [cast.reader.again(post, draft) for post, draft in zip(posts, drafts, strict=True)]
    named = {one for post in cast.posts for token in post.tokens for one in token.who or ()}
    cast.fighters = [one for one in cast.fighters if one in named or one.combatant.player or one.npc]
    cast.absent = {one for one in cast.fighters if one not in named and one.npc}
    cast.absent -= _known_by_its_weapon(cast.fighters, list(compress(cast.posts, narrated)))
    _mark_shared_names(cast.posts)
    cast.narrated = {post for post, flag in zip(cast.posts, narrated, strict=True) if flag}
    return cast


def _known_by_its_weapon(fighters: list[Fighter], told: list[Post]) -> set[Fighter]:
    """The only NPC is there without being named, if the GM rolls for its weapon at its skill."""
    npcs = [one for one in fighters if one.npc]
    rolled = {
        (found[found.start].text, found.value(found.end - 1))
        for post in told
        for found in post.whole.spans("WEAPON JOIN? CHANCE")
    }
    own = {(arm.name.lower(), arm.listed.attack) for npc in npcs for arm in npc.arms if arm.listed}
    return set(npcs) if len(npcs) == 1 and not own.isdisjoint(rolled) else set()


def _mark_shared_names(posts: list[Post]) -> None:
    """`The other guard`, or `the tall guard` and `the bald guard` in one post, are more than one person."""
    for post in posts:
        whole = post.whole
        for who in (whole[at + 1].who or [] for at in whole.mentions(said.ONE_OF_SEVERAL)):
            if len(who) == 1 and who[0].npc and not who[0].listed:
                who[0].several = True
        epithets: dict[Fighter, str] = {}
        for found in whole.spans("(?<! [^ BREAK COLON] ) THE WORD{1,2} [NAME NAMES]"):
            one, epithet = whole.named(found.end - 1), whole[found.end - 2].text
            one.several |= one.npc and epithets.setdefault(one, epithet) != epithet


def _seat(posts: list[Post], narrated: list[bool], told: list[Draft], cast: Cast) -> None:
    unlisted: dict[str, list[Post]] = {}
    for post, by_the_gm in zip(posts, narrated, strict=True):
        if not by_the_gm and not cast.played_by(post.speaker):
            unlisted.setdefault(post.speaker, []).append(post)
    if not unlisted:
        return
    unclaimed = [one for one in cast.fighters if not one.npc and not one.combatant.player]
    written = "\n".join(row.written for draft in told for row in draft.rows)
    for speaker, one in Seating(list(compress(posts, narrated)), written, unclaimed).characters(unlisted).items():
        if isinstance(one, str):
            cast.join(Sheet(name=one), npc=False, player=speaker)
        else:
            one.combatant.player = speaker


def _meet_targets(played: list[Post], told: list[Post], cast: Cast) -> None:
    """Whom a player attacks or holds off, if the GM speaks of them too, and whoever acts in two of the GM's posts."""
    spoken_of = {_noun(post, at) for post in told for at in post.whole.all("(?<= THE ) WORD")}
    acting = Counter(noun for post in told for noun in {_noun(post, at + 1) for at in post.whole.all(_AS_A_SUBJECT)})
    nouns = [noun for noun, posts in acting.items() if posts > 1]
    for post in told:
        closing = [post.whole.sentence(at) for at in post.whole.affirms(said.CLOSE_COMBAT)]
        nouns += [_noun(post, one.start + 1) for one in closing if one.at(one.start, "THE WORD [^ NAME]")]
    for post in played:
        whole = post.whole
        held_off = [whole.sentence(at) for at in whole.mentions(said.KEEPS_OFF)]
        nouns += [_noun(post, at) for one in held_off for at in one.all("(?<= THE ) WORD (?= ON | PAST )")]
        nouns += [
            _noun(post, at) for at in whole.all(_AIMED_AT) if whole.between(at - 7, at).has("[ATTACK HIT WEAPON]")
        ]
    labels = {post.whole[at].text for post in played for at in post.whole.all("WORD (?= [WORD JOIN]? CHANCE )")}
    for noun in nouns:
        if noun in spoken_of and noun not in labels | NOT_NAMES and not cast.reader.names.is_exact(noun):
            cast.join(Sheet(name=noun.title()), npc=True)


def _noun(post: Post, place: int) -> str:
    return post.tokens[place].text.removesuffix("'s")


def _without_title(name: str, post: Passage, start: int, struck: set[str]) -> str:
    """Of `Odo the smith` or `Sergeant Odo`, the part that the players use."""
    first, *rest = name.split()
    if post.at(start, "THE") and post.after(start, "WORD COMMA?"):
        rest = [post[post.between(start - 2, start).last("WORD") or 0].text]
    return rest[-1] if rest and rest[-1] in struck and first not in struck else name


def _meet_strangers(post: Passage, cast: Cast, struck: set[str]) -> None:
    """Whoever the GM gives hit points, a DEX or a roll. `struck` are the words that players aim their attacks at."""
    for written in (
        _WITH_A_FIGURE,
        _WITH_A_LOSS,
        _WITH_A_ROLL,
        _INTRODUCED,
        _NAMED_AS_A_THING,
        _ON_THE_MOVE,
        _ARMED,
        _WITH_A_WEAPON,
        _STRIKING,
        _AS_AN_OWNER,
        _AS_AN_ATTACKER,
    ):
        for start in post.all(written):
            found = post.at(start, written)
            words = [post[place].text for place in range(*found.span("name"))] if found else []
            if written is _AS_AN_OWNER and not words[-1].endswith("'s"):
                continue
            if written is _AS_AN_ATTACKER and words[-1].removesuffix("'s") not in struck:
                continue
            while words and (words[0] in NOT_NAMES or words[0] in NUMBER_WORDS):
                del words[0]
            name = " ".join(word for word in words if word != "#").removesuffix("'s")
            if len(name) > 2 and not any(name_key(one.name) == name_key(name) for one in cast.fighters):
                _, known = cast.reader.names.at(name.split(), 0)
                if not (known and " " not in name and cast.reader.names.is_exact(name)):
                    own = _without_title(name, post, start, struck)
                    own = name if cast.reader.names.is_exact(own) else own
                    cast.reader.add(name.title(), cast.join(Sheet(name=own.title()), npc=True))
