"""Who is on a horse, and what of whom is behind cover."""

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.roles import subject_at
from auditor.systems.brp.tables import parts_called
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_LISTED_PARTS = "PART (?: [COMMA AND HIS WORD]{1,3} PART )*"
_BELOW = {"abdomen": ("left leg", "right leg"), "chest": ("left leg", "right leg", "abdomen")}


def note_footing(post: Passage, speaker: Fighter | None, party: list[Fighter]) -> None:
    """`speaker` is the poster's own character, and None for the GM."""
    for mounted, phrase in ((True, said.MOUNTED), (False, said.ON_FOOT)):
        for at in post.affirms(phrase):
            for rider in _riders(post, at, speaker, party):
                rider.mounted = Fact(mounted, Source.STATED, post[at].line)
    if speaker and any(post.clause(at).mentions(said.MAY_ALIGHT) for at in post.mentions(said.HORSE)):
        speaker.mounted = None
    if speaker is None and any(post.clause(at).mentions(said.SPILL) for at in post.mentions(said.HORSE)):
        for rider in party:  # Who has fallen is not always plain, so nobody is held to the saddle.
            rider.mounted = None if rider.mounted and (rider.mounted.line or 0) < post.line else rider.mounted
    for at in post.affirms(said.LEAVES_COVER):
        if one := subject_at(post, at, speaker):
            one.covered = None
    for at in post.all("NAME [^ BREAK NAME NOT IF]{0,4} MOVE"):
        if not post.sentence(at).mentions(said.COVER):
            post.named(at).covered = None
    if post.has("PART") or post.mentions(said.WAIST_DOWN):
        for sentence in post.sentences():
            _note_cover(post, sentence, speaker)


def _riders(post: Passage, at: int, speaker: Fighter | None, party: list[Fighter]) -> list[Fighter]:
    describes_the_last_word = post[at].text == "on" and post.after(at, "NAME | THE WORD{1,2}")
    if post.after(at, "[THE A]") or (speaker and describes_the_last_word and post.after(at, "THE [NAME WORD]{1,2}")):
        return []
    if speaker and not post.sentence(at).has("[NAME NAMES INTENT ATTACK MOVE WEAPON LOCATION D20]"):
        return []
    if speaker is None and post.after(at, "YOU [IS ALL NOW]{1,3}"):
        return party
    named = describes_the_last_word and post.cue(at - 1) == Cue.NAME
    rider = post.named(at - 1) if named else subject_at(post, at, speaker)
    return post.sentence(at).together_with(rider) if rider and speaker in (None, rider) else []


def _note_cover(post: Passage, sentence: Passage, speaker: Fighter | None) -> None:
    places = sentence.affirms(said.COVER) or sentence.affirms(said.EXPOSED)
    of_a_blow = sentence.has("[ARMOR SHIELD ROLL GUARD SPOT WOUNDED BLEED]")
    if (
        not places
        or of_a_blow
        or post.since(sentence.start).says(said.LEAVES_COVER)
        or not post.row(places[0]).mentions(said.COVER)
    ):
        return
    owner = sentence.last("NAMES (?= PART ) | (?<= MOVE FOR ) NAME")
    one = subject_at(post, places[0], speaker) if owner is None else post.named(owner)
    if one and (parts := _hidden(sentence)):
        for each in sentence.together_with(one):
            each.covered = Fact(parts, Source.STATED, sentence.line)


def _hidden(sentence: Passage) -> frozenset[str]:
    hidden = set(parts_called("leg")) if sentence.mentions(said.WAIST_DOWN) else set()
    shown: set[str] = set()
    for listed in sentence.spans(_LISTED_PARTS):
        if sentence.at(listed.end, "WORD") and sentence[listed.end].text == "high":
            continue  # a chest-high wall
        parts = {part for at in listed.all("PART") for part in parts_called(sentence[at].meaning)}
        if sentence.between(listed.start - 3, listed.start).mentions(said.BELOW):
            hidden.update(_BELOW.get(sentence[listed.start].meaning, ()))
            continue
        (shown if _is_exposed(sentence, listed) else hidden).update(parts)
    all_but_shown = set(parts_called("")) if shown and "only" in sentence.text and not hidden else set()
    return frozenset((hidden | all_but_shown) - shown)


def _is_exposed(sentence: Passage, listed: Passage) -> bool:
    """By the verb after the parts if there is one, else by the one before."""
    following = sentence.clause(listed.end).since(listed.end).until(listed.end + 4)
    leading = sentence.clause(listed.start).until(listed.start)
    for words in (following, leading):
        if words.mentions(said.EXPOSED) and not (words is leading and words.mentions(said.COVER)):
            return True
        if words.mentions(said.COVER):
            return words.has("NOT")
    return not sentence.until(listed.start).mentions(said.COVER) or sentence[leading.start - 1].text == "but"
