"""The parts of D&D Beyond's JSON from which every total is worked out."""

from rules.message import _
from rules.sheets.d20.draft import Draft
from rules.sheets.d20.imports.tree import Tree
from rules.sheets.d20.words import ABILITIES

STATS = dict(enumerate(ABILITIES, 1))
_USED = ("bonus", "set", "damage", "resistance", "immunity", "vulnerability")


class Build:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.draft = tree, Draft("5e")
        self.classes = list(tree["classes"])
        self.level = sum(each["level"].amount for each in self.classes)
        self.prof = 2 + (self.level - 1) // 4
        self.worn = [item for item in tree["inventory"] if item["equipped"]]
        self.in_rage: list[Tree] = []
        self.modifiers: list[Tree] = []
        self._sort_modifiers()

    def _sort_modifiers(self) -> None:
        options = (option["definition"] for option in self.tree["options"]["class"])
        rages = {o["id"].number for o in options if o["name"].text == "Activate Rage"}
        later = {id for c in self.classes if not c["isStartingClass"] for id in feature_ids(c)}
        for source, modifiers in self.tree["modifiers"].branches.items():
            for modifier in modifiers:
                owner, what = modifier["componentId"].number, modifier["subType"].word
                if source == "item" and not self._is_active(modifier):
                    continue
                if source == "class" and owner in rages:
                    self.in_rage.append(modifier)
                elif modifier["restriction"].text:
                    if modifier["type"].word in _USED:
                        self.draft.skip(_("{name}, which has a proviso", name=what[:50]))
                elif not (
                    source == "class" and owner in later and _is_first_class_save(modifier, self)
                ):
                    self.modifiers.append(modifier)

    def _is_active(self, modifier: Tree) -> bool:
        return any(
            item["definition"]["id"].number == modifier["componentId"].number
            and not item["definition"]["isConsumable"]
            and (item["isAttuned"] or not modifier["requiresAttunement"])
            for item in self.worn
        )

    def find(self, type: str, *subtypes: str) -> list[Tree]:
        return [
            m for m in self.modifiers if m["type"].word == type and m["subType"].word in subtypes
        ]

    def stat(self, id: Tree) -> int:
        return self.draft.creature.modifier(STATS.get(id.amount, "")) or 0

    def worth(self, modifier: Tree) -> int:
        is_prof = any(kind.number == 1 for kind in modifier["bonusTypes"])
        return modifier["value"].amount + self.stat(modifier["statId"]) + self.prof * is_prof

    def bonus(self, *subtypes: str, type: str = "bonus") -> int:
        return sum(map(self.worth, self.find(type, *subtypes)))

    def custom(self, type_id: int, of: int | None = None) -> Tree:
        """What the player typed over, or beside, a total."""
        values = (v for v in self.tree["characterValues"] if v["typeId"].number == type_id)
        return next((v["value"] for v in values if of in (None, v["valueId"].number)), Tree(None))

    def features(self) -> dict[str, Tree]:
        """Those reached so far, by name."""
        return {
            feature["definition"]["name"].text: feature
            for each in self.classes
            for feature in each["classFeatures"]
            if feature["definition"]["requiredLevel"].amount <= each["level"].amount
        }


def feature_ids(a_class: Tree, prefix: str = "") -> set[int]:
    features = (feature["definition"] for feature in a_class["classFeatures"])
    return {f["id"].amount for f in features if f["name"].text.startswith(prefix)}


def _is_first_class_save(modifier: Tree, build: Build) -> bool:
    """Only a first class grants its two saves. Those from a higher level's feature still count."""
    basics = {
        id for c in build.classes for p in ("Proficiencies", "Core ") for id in feature_ids(c, p)
    }
    return (
        modifier["subType"].word.endswith("saving-throws")
        and modifier["componentId"].number in basics
    )
