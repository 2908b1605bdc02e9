from tests.archive.fights import aol, audited, fight, pidgin, run, save

SCENE = fight(1, rounds=12, mistakes=[2, 6, 11])
ROUND = {int(words[6:]): place for place, (_, words) in enumerate(SCENE) if words.startswith("Round")}


def rolls(said):
    return sum(speaker == "OnlineHost" for speaker, _ in said)


def archive_of(**logs):
    save({f"{name}.log": text for name, text in logs.items()})
    archive = audited(".")["archive"]
    return archive, {found["path"]: (found["kind"], sorted(found["of"])) for found in archive["repeats"]}


def test_a_copy_in_another_format_is_flagged_and_counted_once():
    archive, repeats = archive_of(a=aol(SCENE), b=pidgin(SCENE), c=aol(SCENE[: ROUND[7]]))
    assert repeats == {"b.log": ("duplicate", ["a.log"]), "c.log": ("duplicate", ["a.log"])}
    assert (archive["violations"], archive["rolls"]) == (3, rolls(SCENE))
    ana = archive["players"][0]
    assert (ana["name"], ana["logs"], ana["violations"]) == ("Ana", 1, 3)
    assert "b.log: duplicate of a.log" in run("audit", ".").stdout


def test_overlapping_logs_add_up_to_the_scene():
    archive, repeats = archive_of(a=aol(SCENE[: ROUND[8]]), b=pidgin(SCENE[ROUND[5] :]), c=aol(SCENE))
    assert repeats == {"b.log": ("overlap", ["a.log"]), "c.log": ("duplicate", ["a.log", "b.log"])}
    assert (archive["violations"], archive["rolls"]) == (3, rolls(SCENE))


def test_a_mistake_that_only_the_later_copy_shows_is_counted_and_only_once():
    said = fight(3)
    place = next(place for place, (_, words) in enumerate(said) if " = " in words and place > 30)
    wrong = aol([*said[:place], (said[place][0], "1" + said[place][1]), *said[place + 1 :]])
    archive, repeats = archive_of(a=aol(said), b=wrong, c=wrong)
    assert [kind for kind, _ in repeats.values()] == ["overlap", "duplicate"]
    assert (archive["violations"], archive["rolls"]) == (1, rolls(said))


def test_a_copy_that_stops_before_the_dms_ruling_adds_no_violation():
    said = fight(3, rounds=5, mistakes=[5], players=("Ana",))
    ruling = ("DM Rook", f"I'll allow the {said[-2][1].split()[-1]}, Ana. It stands.")
    archive, repeats = archive_of(a=aol([*said[:-1], ruling]), b=aol(said[:-1]))
    assert (archive["violations"], repeats["b.log"][0]) == (0, "duplicate")


def test_other_fights_of_the_same_people_in_the_same_words_are_not_repeats():
    _, repeats = archive_of(**{f"n{seed}": aol(fight(seed, rounds=1 + seed % 4)) for seed in range(60)})
    assert repeats == {}


def test_a_single_turn_is_known_by_its_words_and_its_day():
    turn, longer = (fight(7, ("Ana",), rounds=rounds, mistakes=[1]) for rounds in (1, 3))
    longer[:9] = turn
    _, repeats = archive_of(a=pidgin(turn), b=aol(turn), c=pidgin(turn, day="2009-01-05"), d=pidgin(longer))
    assert repeats == {"b.log": ("duplicate", ["a.log"]), "d.log": ("overlap", ["a.log"])}
