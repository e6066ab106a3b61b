"""System rolls beside plain ones, and their odds beside icepool's.

Times are CPU time, and the best of several rounds.
"""

import asyncio
import os
from statistics import geometric_mean

import icepool

from bot.practice.table import PracticeTable
from rules import dice, systems
from rules.systems.library.genesys import ONE_OF_EACH
from tests.benchmarks.dice import cpu_time, forget, fresh, race, report
from tests.benchmarks.interactions import TIMES, TimedBot

SAME_DICE = {
    "5e +5 adv vs 15": "2d20kh1+5 vs 15",
    "pbta +1": "2d6+1",
    "blades 3": "3d6kh1",
    "coc 60 bonus": "2d10kl1*10+d10",
    "daggerheart +2 vs 14": "d12+d12+2 vs 14",
    "v5 6 hunger 2 vs 3": "4d10t6+2d10t6",
    "cofd 8": "8d10!t8",
    "sr 30": "30d6t5",
    "savage d8": "{d8!,d6!}kh1",
    "genesys ggypp": "d12+2d8+2d8",
}
LARGEST = [
    "v5 30 hunger 5 vs 15",
    "wod 30 specialty need 10",
    "cofd 30 8again rote vs 30",
    "exalted 60 vs 30",
    "sr 30 edge vs 30",
    "yze 10 skill -10 gear 10 push vs 3",
    "alien 20 stress 10 push vs 6",
    "genesys 5y5g5b5r5p5k",
    "wng 30 wrath 5 vs 25",
    "l5r 10k9 emphasis vs 200",
    "tor 29 favoured vs 100",
    "ordem 30 vs 20",
    "weg 30d cancel vs 150",
    "savage d4 vs 99",
    "coc 60 bonus 9",
]


def scored(sides, score):
    return fresh(sides).map(lambda face: icepool.Vector(map(int, score(face))))


def v5():
    plain = scored(10, lambda face: (face >= 6, face == 10, 0, 0))
    hunger = scored(10, lambda face: (face >= 6, face == 10, face == 10, face == 1))

    def verdict(hits, tens, messy, bestial):
        if hits + tens // 2 * 2 >= 3:
            return "success" if tens < 2 else "messy-critical" if messy else "critical"
        return "bestial-failure" if bestial else "failure" if hits else "total-failure"

    return [(6 @ plain + 2 @ hunger).map(verdict, star=True)]


def genesys():
    def summed(score):
        pool = {"ability": 2, "proficiency": 2, "difficulty": 3}
        kinds = [(count, ONE_OF_EACH[name]) for name, count in pool.items()]
        return sum(
            n @ fresh(die.sides).map(die.sums[score], star=False)
            for n, die in kinds
            if score in die.sums
        )

    edge = summed("edge")
    return [passed(summed("net") > 0), edge > 0, edge < 0, summed("triumph") > 0]


def exalted():
    pool = 12 @ scored(10, lambda face: ((face >= 7) + (face == 10), face == 1))

    def verdict(hits, ones):
        return "success" if hits >= 5 else "botch" if ones and not hits else "failure"

    return [pool.map(verdict, star=True)]


def wod():
    pool = 8 @ scored(10, lambda face: (face >= 6, face == 1))

    def verdict(hits, ones):
        return "success" if hits - ones >= 2 else "botch" if ones and not hits else "failure"

    return [pool.map(verdict, star=True)]


def passed(test):
    return test.map({True: "success", False: "failure"})


def blades():
    def verdict(second, top):
        if top == 6:
            return "critical" if second == 6 else "success"
        return "partial" if top >= 4 else "failure"

    return [fresh(6).pool(4).highest(2).expand().map(verdict, star=True)]


def cofd():
    die = fresh(10).explode(depth=16).map(lambda total: total // 10 + (total % 10 >= 8))
    return [(8 @ die).map(lambda n: "exceptional" if n >= 5 else "success" if n else "failure")]


def shadowrun():
    pool = 12 @ scored(6, lambda face: (face >= 5, face == 1))

    def verdict(hits, ones):
        return "success" if hits >= 3 else "critical-glitch" if ones > 6 and not hits else "failure"

    return [pool.map(verdict, star=True), pool.marginals[1] > 6]


def ironsworn():
    def verdict(action, one, other):
        return ("miss", "weak-hit", "success")[(action + 2 > one) + (action + 2 > other)]

    return [icepool.map(verdict, fresh(6), fresh(10), fresh(10)), fresh(10) == fresh(10)]


def daggerheart():
    def verdict(hope, fear, edge):
        result = "success" if hope + fear + edge + 2 >= 14 else "failure"
        return "critical" if hope == fear else f"{result}-{'hope' if hope > fear else 'fear'}"

    return [icepool.map(verdict, fresh(12), fresh(12), fresh(6))]


ODDS = {
    "v5 8 hunger 2 vs 3": v5,
    "genesys ggyyppp": genesys,
    "wod 8 need 2": wod,
    "exalted 12 vs 5": exalted,
    "cofd 8": cofd,
    "sr 12 vs 3": shadowrun,
    "blades 4": blades,
    "l5r 7k3 vs 25": lambda: [passed(fresh(10).explode(depth=2).highest(7, 3) >= 25)],
    "ironsworn +2": ironsworn,
    "daggerheart +2 adv vs 14": daggerheart,
}


def race_rolls(text, plain):
    """From the text to the verdict. Neither side draws its card."""
    return race(
        text,
        lambda: systems.parse(text).roll(dice.Dice(os.urandom(32))).flags,
        lambda: dice.roll(dice.parse(plain), dice.Dice(os.urandom(32))),
        300,
    )


async def race_commands():
    """The whole of `/roll` in a campaign, timed inside the bot: card, buttons' odds and saving."""
    costs = []
    async with PracticeTable.open(bot_type=TimedBot) as table:
        await table.play("gm: /conflict start game:freeform\nana: /track sheet text:dex 2, luck 3")
        for pair in SAME_DICE.items():
            TIMES.clear()
            await table.play("".join(f"ana: /roll dice:{text}\n" for text in pair) * 25)
            ours, plain = (min(TIMES["/roll"][turn::2]) for turn in (0, 1))
            print(f"  {pair[0]:28}{ours:10.2f} ms{plain:12.2f} ms")
            costs.append(ours / plain)
    return costs


def report_cost(costs):
    print(f"Cost: {geometric_mean(costs):.2f}x, at worst {max(costs):.2f}x (target 1.5x at most)")


def race_odds(text, peer):
    def ours():
        return systems.parse(text).odds()

    def theirs():
        forget()
        return [dict(zip(die, map(float, die.probabilities()), strict=True)) for die in peer()]

    our_chances, their_chances = sorted(ours().outcomes.values()), sorted(theirs()[0].values())
    assert all(abs(a - b) < 1e-9 for a, b in zip(our_chances, their_chances, strict=True)), text
    return race(text, ours, theirs, 3)


def main():
    print("A system's roll, then a plain roll of the same dice")
    report_cost([1 / race_rolls(*case) for case in SAME_DICE.items()])
    print("The same through /roll, as the best wall time of 25")
    report_cost(asyncio.run(race_commands()))
    print("Odds, then icepool's")
    report("Odds against icepool", [race_odds(*case) for case in ODDS.items()], 5)
    print("Odds of the largest pools (target 50 ms)")
    for text in LARGEST:
        best = min(cpu_time(systems.parse(text).odds, 1) for _ in range(2))
        print(f"  {text:38}{best * 1e3:8.1f} ms")
