"""The rules of respelling, laid out for the kernels."""

from __future__ import annotations

import numpy as np

from hiragana_ma.lattice.tables import COST_PER_NAT, RULE, Array
from hiragana_ma.text.respelling import Place, rules_by_letter

_RULES_PER_LETTER = 16


def rule_tables(character_ids: Array, respells: bool) -> dict[str, Array]:
    """The fields of `Tables` that hold the rules. They are empty unless the model respells."""
    rules = rules_by_letter() if respells else {}
    neighbours = {letter for it in rules.values() for rule in it for letter in rule.after + rule.before}
    numbers = {letter: number for number, letter in enumerate(sorted(neighbours.union(rules)), 1)}
    letters = np.zeros(character_ids.max() + 1, np.uint8)
    masks = np.zeros((len(numbers) + 1, 2, len(numbers) + 1), np.uint16)
    rows = np.zeros((len(numbers) + 1, _RULES_PER_LETTER), RULE)
    for letter, number in numbers.items():
        letters[character_ids[ord(letter)]] = number
        for bit, rule in enumerate(rules.get(letter, ())):
            for side, wanted in enumerate((rule.after, rule.before)):
                masks[number, side, [numbers[it] for it in wanted] or slice(None)] |= 1 << bit
            first, second, *_ = [*character_ids[list(map(ord, rule.meant))], 0, 0]
            costs = COST_PER_NAT * rule.cost, COST_PER_NAT * rule.habitual_cost
            place = *rule.place.value, bool(rule.before), rule.place is Place.PARTICLE
            rows[number, bit] = first, second, rule.habit, *costs, *place
    return {"rule_letters": letters, "rule_masks": masks, "rules": rows}
