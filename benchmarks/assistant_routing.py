"""Scores the bundled assistants' routers on messages that they were not trained on.

The cases are model-written and model-labelled. Each is routed alone, with no conversation before it.
Mistakes are not printed: examples written to fix them would make the figures meaningless.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from handrail.app.evaluation.routing import score_routing
from handrail.graphs import Assistant
from handrail.graphs.assistants import care, consult, grocery
from handrail.graphs.routing.features import tidy
from handrail.graphs.routing.router import Router
from handrail.tools.embedder import default_embedder
from handrail.tools.embedder.languages import korean_share

CASES = Path(__file__).with_name("cases")
MEASURES = ("accuracy", "coverage", "precision")


def measure(assistant: Assistant) -> dict[str, Any]:
    version = next(iter(assistant.prompt_sets))
    examples = {intent.name: assistant.examples(intent.name, version) for intent in assistant.intents}
    lines = (CASES / f"routing_{assistant.name}.jsonl").read_text("utf-8").splitlines()
    cases = [(case["text"], case["intent"]) for case in map(json.loads, lines)]
    trained = {tidy(text) for texts in examples.values() for text in texts}
    unseen = [case for case in cases if tidy(case[0]) not in trained]
    router = Router.train(examples, default_embedder())
    groups = {
        "all": unseen,
        "en": [case for case in unseen if korean_share(case[0]) <= 0.5],
        "ko": [case for case in unseen if korean_share(case[0]) > 0.5],
    }
    scores = {name: score_routing(router, group) for name, group in groups.items()}
    return {
        "examples": sum(map(len, examples.values())),
        "left_out_as_examples": len(cases) - len(unseen),
        "scores": {
            name: {"cases": score["in_scope_cases"], **{key: score[key] for key in MEASURES}}
            for name, score in scores.items()
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    results = {module.assistant.name: measure(module.assistant) for module in (care, consult, grocery)}
    if args.json:
        print(json.dumps(results, indent=2))
        return
    print(" " * 12, *(f"{key:>10}" for key in ("cases", *MEASURES)))
    for name, result in results.items():
        for group, row in result["scores"].items():
            shares = ("-" if row[key] is None else f"{row[key]:.1%}" for key in MEASURES)
            print(f"{name:8}{group:4}", *(f"{cell:>10}" for cell in (row["cases"], *shares)))
        print(
            f"  {result['examples']} examples; {result['left_out_as_examples']} cases left out for being one"
        )


if __name__ == "__main__":
    main()
