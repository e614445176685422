"""How well the resolver finds members from made-up slips, and how fast it answers at the door.

python -m benchmarks.names

Names come from Faker's lists, weighted as they occur in the United States, with some Spanish and Irish ones.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median
from time import perf_counter

from faker import Faker  # type: ignore[import-not-found, unused-ignore]

import benchmarks.scratch_site  # noqa: F401
from games.rules import preset
from league.actions.club.clubs import create_club
from league.actions.club.players import add_players
from league.actions.events.roster import enter
from league.actions.events.set_up import create_event
from league.actors import UPCARD
from league.choices import Settings
from league.names import name_key
from league.reports.who.rooms import Room
from league.who.resolver import Resolver
from league.who.words import plain, words_of

KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
BY_EAR = (
    *(("ph", "f"), ("ck", "k"), ("c", "k"), ("y", "ie"), ("ie", "y"), ("ee", "ea"), ("son", "sen")),
    *(("ll", "l"), ("tt", "t"), ("nn", "n"), ("z", "s"), ("w", "v"), ("er", "ar"), ("th", "t"), ("o", "ou")),
)
# Written for this benchmark, and not taken from the resolver's own list.
SHORT_FORMS = """Margaret:Peggy Robert:Bob William:Bill Richard:Dick James:Jim John:Jack Elizabeth:Betty
Michael:Mike Charles:Chuck Joseph:Joe Thomas:Tom Patricia:Trish Susan:Sue Deborah:Debbie Anthony:Tony
Katherine:Kate Rebecca:Becky Jennifer:Jenny Edward:Ted David:Dave Andrew:Andy Cynthia:Cindy Sandra:Sandy
Lawrence:Larry Gerald:Jerry Dorothy:Dot Stephen:Steve Nicholas:Nick Victoria:Vicky Francisco:Paco"""
SHORT = dict(pair.split(":") for pair in SHORT_FORMS.split())
Slip = Callable[[str, Random], str]


def people(count: int, seed: int) -> list[str]:
    fake, names = Faker({"en_US": 8, "es_MX": 1, "en_IE": 1}), dict[str, str]()
    Faker.seed(seed)
    while len(names) < count:
        name = f"{fake.first_name()} {fake.last_name()}"
        names[plain(name)] = name
    return list(names.values())


def key_slip(name: str, random: Random) -> str:
    """A key missed, doubled, swapped with the next, or hit beside the right one. The space bar is a key."""
    at = random.randrange(max(1, len(name) - 1))
    name = name.ljust(2)
    letter, row = name[at], next((row for row in KEYS if name[at].lower() in row), "aeiou")
    beside = row[max(0, row.find(letter.lower())) - 1]
    middle = random.choice(
        [name[at + 1], letter + name[at : at + 2], name[at + 1] + letter, beside + name[at + 1]]
    )
    return name[:at] + middle + name[at + 2 :]


def by_ear(name: str, random: Random) -> str:
    heard = [name.replace(old, new, 1) for old, new in BY_EAR if old in name]
    return random.choice(heard or [name])


def short_form(name: str, random: Random) -> str:
    first, _space, rest = name.partition(" ")
    return f"{SHORT.get(first, first)} {rest}"


SLIPS: dict[str, Slip] = {
    "One key": key_slip,
    "Two keys": lambda name, random: key_slip(key_slip(name, random), random),
    "Spelt by ear": by_ear,
    "Short form": short_form,
    "Short form and one key": lambda name, random: key_slip(short_form(name, random), random),
    "Last, First": lambda name, random: ", ".join(reversed(name.split(" ", 1))),
    "Surname alone, one key": lambda name, random: key_slip(name.split()[-1], random).lower(),
    "First letters": lambda name, random: " ".join(word[: random.randint(2, 4)] for word in words_of(name)),
}


def judge(members: list[str], others: list[str], random: Random) -> dict[str, Counter[str]]:
    """A slip that spells another member's very name, or a word of it, can't be told, and is counted apart."""
    resolver, counts = Resolver(members), {kind: Counter[str]() for kind in SLIPS}
    taken = {*map(name_key, members), *(word for name in members for word in words_of(name))}
    for kind, slip in SLIPS.items():
        for name in members:
            if (typed := slip(name, random)) == name or (
                kind.startswith("Short") and name.split()[0] not in SHORT
            ):
                continue
            answer = resolver.spoken(typed)
            if answer.sure not in ("", name):
                counts[kind]["another's name" if name_key(typed) in taken else "wrong"] += 1
            else:
                counts[kind]["found" if name in answer.offered else "missed"] += 1
    for kind, write in (("Newcomers", str), ("Newcomers, in small letters", str.lower)):
        answers = [resolver.spoken(write(name)) for name in others]
        counts[kind] = Counter(
            "wrong" if each.sure else "asked" if each.offered else "new" for each in answers
        )
    return counts


def time_the_door(members: list[str], random: Random) -> None:
    """Each answer reads the database afresh, as a request does. A walk-in makes it index the names again."""
    club = create_club("Benchmark")
    event = create_event(club, Settings("Night", club.today(), preset("four"), "cards"), by=UPCARD)
    enter(event, add_players(club, members)[:100], by=UPCARD)
    for label, count in (("An answer", 200), ("The first after a walk-in", 20)):
        times = []
        for number in range(count):
            if count == 20:
                add_players(club, [f"Walk In{number}"])
            typed = random.choice(list(SLIPS.values()))(random.choice(members), random)
            began = perf_counter()
            Room(event.stages.current()).who(typed)
            times.append(1000 * (perf_counter() - began))
        slowest = sorted(times)[count * 95 // 100 - 1]
        print(f"{label}, at {len(members):,}: median {median(times):.0f} ms, 95% in {slowest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5000, help="the first of ten clubs")
    seed, totals = parser.parse_args().seed, dict[str, Counter[str]]()
    for club in range(seed, seed + 10):
        names = people(600, club)
        for kind, counts in judge(names[:300], names[300:], Random(club)).items():
            totals.setdefault(kind, Counter()).update(counts)
    totals["All slips"] = sum((totals[kind] for kind in SLIPS), Counter[str]())
    for kind, counts in totals.items():
        shares = (f"{word} {count} ({count / counts.total():.1%})" for word, count in counts.most_common())
        print(f"{kind:28} {', '.join(shares)}")
    time_the_door(people(3000, seed), Random(seed))


if __name__ == "__main__":
    main()
