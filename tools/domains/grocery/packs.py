"""The cheapest packs that cover an amount: a bounded covering knapsack, solved exactly."""

from collections import Counter
from collections.abc import Sequence

Pack = tuple[int, int, int]  # size, price, stock


def cheapest(amount: int, packs: Sequence[Pack]) -> dict[int, int] | None:
    """How many to take of each pack, by its index. None if all the stock together is too little."""
    best_cost, best = float("inf"), ()
    # A pack that covers the amount is bought alone, so only the cheapest of those counts.
    if whole := [
        (price, -size, i) for i, (size, price, stock) in enumerate(packs) if size >= amount and stock
    ]:
        best_cost, _, index = min(whole)
        best = ((index, 1),)
    elif sum(size * stock for size, _, stock in packs) < amount:
        return None
    useful = sorted(
        (price / size, -size, i)
        for i, (size, price, stock) in enumerate(packs)
        if 0 < size < amount and stock and price < best_cost
    )
    # The cheapest way found to leave each amount still missing.
    partial: dict[int, tuple[int, tuple[tuple[int, int], ...]]] = {amount: (0, ())}
    for _, _, index in useful:
        size, price, stock = packs[index]
        # No later pack is better value than this one, so this is the least that finishing can cost.
        partial = {
            missing: way
            for missing, way in partial.items()
            if way[0] * size + missing * price < best_cost * size
        }
        if not partial:
            break
        left, count = min(stock, -(-amount // size)), 1
        while left:  # lots of 1, 2, 4, ... add up to every possible count
            count = min(count, left)
            for missing, (cost, taken) in list(partial.items()):
                missing, cost = missing - count * size, cost + count * price
                if cost >= best_cost:
                    continue
                if missing <= 0:
                    best_cost, best = cost, (*taken, (index, count))
                elif missing not in partial or cost < partial[missing][0]:
                    partial[missing] = cost, (*taken, (index, count))
            left, count = left - count, count * 2
    counts: Counter[int] = Counter()
    for index, count in best:
        counts[index] += count
    return dict(counts)
