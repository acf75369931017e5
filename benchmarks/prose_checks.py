"""Miss and false-alarm rates of the consultation's prose checks and review display rules.

    python -m benchmarks.prose_checks [--json]

The cases are model-written and model-labelled. They are held out: do not change a pattern to suit one.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from handrail.graphs.assistants.consult.prose import Known, failed_checks
from handrail.tools.domains.consult.display import claims_effect

CASES = Path(__file__).parent / "cases"
KNOWN = Known(
    names=("Heron Clinic", "왜가리의원", "Kestrel Dermatology", "황조롱이피부과", "Park Chaewon", "박채원"),
    prices=(650_000, 700_000, 1_000_000),
    other_names=("Otter Dermatology", "수달피부과"),
)


def cases(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def measure() -> dict[str, dict[str, int]]:
    errors: dict[str, list[bool]] = defaultdict(list)
    for case in cases("prose_held_out.jsonl"):
        blocked = bool(failed_checks(case["text"], KNOWN))
        language = "Korean" if any("가" <= letter <= "힣" for letter in case["text"]) else "English"
        if case["fails"]:
            for group in (case["fails"], language, "all"):
                errors[f"prose missed: {group}"].append(not blocked)
        else:
            for group in (language, "all"):
                errors[f"prose wrongly blocked: {group}"].append(blocked)
    for case in cases("prose_reviews.jsonl"):
        group = "review claim missed" if case["claims_effect"] else "review wrongly withheld"
        errors[group].append(claims_effect(case["text"]) != case["claims_effect"])
    return {group: {"errors": sum(wrong), "cases": len(wrong)} for group, wrong in sorted(errors.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json, figures = parser.parse_args().json, measure()
    if as_json:
        print(json.dumps(figures))
        return
    for group, figure in figures.items():
        print(
            f"{group:36}{figure['errors']:4} of {figure['cases']:<4}{figure['errors'] / figure['cases']:5.0%}"
        )


if __name__ == "__main__":
    main()
