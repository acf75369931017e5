"""Which medicine "it" can be, going by the earlier turns of the conversation."""

from collections.abc import Mapping

from ... import Context, Database, earlier_turns
from .descriptions import is_bare, is_described, mentions, names
from .words import drug_name, says


def may_refer_to(ctx: Context, database: Database, id: str, chart: Mapping[str, str], strict: bool) -> bool:
    """Whether a request may be for this medicine. `chart` has the words of each current one, by its id.

    A request that names none is about whatever was last spoken of, which the chart may not have.
    """
    if not ctx.said or names(ctx.said, chart[id]):
        return True
    bare, records = is_bare(ctx.said), list(chart.values())
    if not bare and says(ctx.said, "every_medicine"):
        return True
    # "It" is that very medicine, whereas "the latest one" may be any that they have.
    allowed = {id} if bare and not says(ctx.said, "one_of_several") else set(chart)
    for turn in earlier_turns(ctx, database):
        text = turn.said
        settled = {args["prescription"]["id"] for args in turn.checked if "prescription" in args}
        drugs = [found[0] for found in drug_name().finditer(text)]
        foreign = any(not any(names(drug, record) for record in records) for drug in drugs)
        if settled and (turn.picked or not foreign):
            return not allowed.isdisjoint(settled)
        if mentions(text, loosely=strict or bare):
            return any(is_described(text, chart[each], records, strict=strict or bare) for each in allowed)
    return True
