"""How well `Library.search` answers with no model, how often it answers what it should not, and how fast.

    python -m benchmarks.documents PATH [--speed] [--fit] [--json]

PATH is the CDC's questions and answers (`faq.csv`, `questions.csv`). The folders `clinc150`,
`ko_smalltalk`, `meqsum` and `tau2_bank_documents` are used if they lie beside it. The public sets are halved:
`--fit` prints the weights for tools/documents/ranking.py, and never uses the half that is held out.
"""

import argparse
import csv
import json
import resource
import tempfile
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from handrail.prompts import folder
from handrail.tools.documents import Library, ranking
from handrail.tools.documents.readers import read
from scipy.optimize import minimize

HERE = Path(__file__).parent
CASES = yaml.safe_load((HERE / "data" / "documents.yaml").read_bytes())
COPIES = 10
# What a case weighs in fitting, where it is not 1. There are far more off-topic messages than questions.
WEIGHTS = dict.fromkeys(["clinc150", "ko_smalltalk", "meqsum", "requests", "removed"], 0.4)


@dataclass(frozen=True)
class Case:
    group: str
    question: str
    headings: frozenset[str] = frozenset()
    """Of the passages that answer it. With none, it should be declined."""
    held_out: bool = False


Trial = tuple[str, Library, list[Case]]


def in_second_half(text: str) -> bool:
    return zlib.crc32(text.encode()) % 2 == 1


def rows(path: Path) -> list[dict[str, Any]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def off_topic(data: Path) -> list[Case]:
    """CLINC150's own validation and test sets are the halves. Every fifth message keeps the run short."""
    cases = []
    if (file := data / "clinc150" / "data_full.json").exists():
        clinc = json.loads(file.read_bytes())
        for split in ("val", "oos_val", "test", "oos_test"):
            cases += [Case("clinc150", text, held_out="test" in split) for text, _ in clinc[split][::5]]
    chat = [row["Q"] for row in rows(data / "ko_smalltalk" / "ChatbotData.csv")]
    return cases + [
        Case("ko_smalltalk", text, held_out=in_second_half(text)) for text in chat[:: len(chat) // 800 or 1]
    ]


def cdc(path: Path, others: list[Case]) -> Trial:
    # All rewordings of one question fall in the same half.
    cases = [
        Case("reworded", row["asked"], frozenset([row["question"].strip()]), in_second_half(row["question"]))
        for row in rows(path / "questions.csv")
    ]
    health = [row["Summary"] for row in rows(path.parent / "meqsum" / "meqsum.jsonl")][:400]
    cases += [Case("meqsum", text, held_out=in_second_half(text)) for text in health]
    cases += [Case("uncovered", text, held_out=n % 2 == 1) for n, text in enumerate(CASES["cdc_faq"])]
    return "cdc_faq", Library(path / "faq.csv"), cases + others


def bundled(name: str, others: list[Case], scratch: Path) -> Iterator[Trial]:
    """An assistant's documents as they are, in one language, alternating between two, and as five."""
    english, korean = (
        [entry.passage for entry in read(file)] for file in sorted((folder(name) / "documents").iterdir())
    )
    twin = {ours.heading: theirs.heading for ours, theirs in zip(english, korean, strict=True)}
    asked = [(heading, pair.split(" | ")) for heading, pairs in CASES[name].items() for pair in pairs]
    requests = [
        Case("requests", row["text"], held_out=n % 2 == 1)
        for n, row in enumerate(rows(HERE / "cases" / f"routing_{name}.jsonl")[:120])
    ]
    shelves = {
        "bundled": english + korean,
        "english": english,
        "korean": korean,
        "alternating": english[::2] + korean[1::2],
        "five_english": english[::2][:5],
        "five_korean": korean[::2][:5],
    }
    for number, (shelf, passages) in enumerate(shelves.items()):
        path = scratch / f"{name}-{shelf}.md"
        path.write_text("".join(f"## {each.heading}\n\n{each.text}\n\n" for each in passages), "utf-8")
        there, cases = {passage.heading for passage in passages}, []
        for heading, pair in asked:
            if heading not in twin:
                cases += [Case("uncovered", question) for question in pair]
                continue
            for question, (own, other) in zip(
                pair, [(heading, twin[heading]), (twin[heading], heading)], strict=True
            ):
                if own in there:
                    cases.append(Case("same_language", question, frozenset([own])))
                elif other in there:
                    cases.append(Case("other_language", question, frozenset([other])))
                else:
                    cases.append(Case("removed", question))
        library = Library(folder(name) / "documents" if shelf == "bundled" else path)
        yield shelf.partition("_")[0], library, cases + requests[number % 3 :: 3] + others[number::6]


def write_bank(data: Path, target: Path, copies: int = 1) -> Path:
    """Copies differ only in their files' names, so they share their vectors."""
    target.mkdir()
    for number, row in enumerate(rows(data / "tau2_bank_documents" / "documents.jsonl")):
        for copy in range(copies):
            (target / f"{number}-{copy}.md").write_text(f"# {row['title']}\n\n{row['content']}", "utf-8")
    return target


def bank(data: Path, others: list[Case], scratch: Path) -> Trial:
    clinc, domains = (
        json.loads((data / "clinc150" / f"{name}.json").read_bytes()) for name in ("data_full", "domains")
    )
    intents = {
        intent for domain in ("banking", "credit_cards", "travel", "work") for intent in domains[domain]
    }
    related = {text for split in clinc.values() for text, intent in split if intent in intents}
    cases = [Case("reworded", question, frozenset([title])) for title, question in CASES["bank"].items()]
    return (
        "bank",
        Library(write_bank(data, scratch / "bank")),
        cases + [case for case in others[::2] if case.question not in related],
    )


def is_right(entry: Any, case: Case) -> bool:
    return not case.headings.isdisjoint([*entry.above, entry.passage.heading])


def measure(trials: list[Trial]) -> dict[str, Any]:
    """For questions, how many get the right passage first. For the rest, how many are answered at all."""
    counts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, library, cases in trials:
        files = library.path.iterdir() if library.path.is_dir() else [library.path]
        entries = {entry.passage.id: entry for file in files for entry in read(file)}
        for case in cases:
            found = library.search(case.question)
            counted = bool(found) and (not case.headings or is_right(entries[found[0].id], case))
            key = f"{name}: {case.group} {'right' if case.headings else 'answered'}"
            for part in ("all", "held_out")[: 1 + case.held_out]:
                counts[key][part].append(counted)
    return {
        key: {part: f"{sum(flags)}/{len(flags)} = {np.mean(flags):.1%}" for part, flags in parts.items()}
        for key, parts in counts.items()
    }


def fit(trials: list[Trial]) -> dict[str, Any]:
    """A softmax over each question's candidates gives PLACE, and a logistic fit on the first, STRENGTH."""
    samples = []
    for _, library, cases in trials:
        library.prepare()
        for case in (case for case in cases if not case.held_out):
            found, signs = library._ranker.signs(case.question)
            samples.append(
                (case, signs, np.array([is_right(library._ranker.entries[row], case) for row in found]))
            )

    def solve(loss: Any, names: Any) -> dict[str, float]:
        best = minimize(lambda weights: loss(weights) + 0.05 * weights @ weights, np.zeros(len(names))).x
        return dict(zip(names, best.round(1).tolist(), strict=True))

    def table(signs: dict[str, np.ndarray], names: Any) -> np.ndarray:
        return np.array([signs[name] for name in names], float).T

    answerable = [(table(signs, ranking.PLACE), right) for _, signs, right in samples if right.any()]
    place = solve(
        lambda w: sum(np.log(np.exp(x @ w).sum() / np.exp(x[right] @ w).sum()) for x, right in answerable),
        ranking.PLACE,
    )
    firsts = []
    for case, signs, right in samples:
        first = ranking.weighed(signs, place).argmax()
        if right[first] or not case.headings:
            firsts.append((table(signs, ranking.STRENGTH)[first], right[first], WEIGHTS.get(case.group, 1)))
    x, y, weight = map(np.array, zip(*firsts, strict=True))
    return {
        "PLACE": place,
        "STRENGTH": solve(lambda w: weight @ (np.logaddexp(0, x @ w) - y * (x @ w)), ranking.STRENGTH),
    }


def speed(data: Path, questions: list[str], scratch: Path) -> dict[str, Any]:
    """CPU time of the whole process, so the embedder's thread and the watching of files count too."""
    library = Library(write_bank(data, scratch / "copies", COPIES))
    library.prepare()
    library.search("warm up")
    times = []
    for question in questions:
        started = time.process_time()
        library.search(question)
        times.append(1000 * (time.process_time() - started))
    return {
        "passages": len(library._ranker.entries),
        **{f"p{rank}_cpu_ms": round(float(np.percentile(times, rank)), 1) for rank in (50, 95)},
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    for flag in ("--speed", "--fit", "--json"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    data = options.path.absolute().parent
    others = off_topic(data)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        if options.speed:
            figures = speed(
                data, [*CASES["bank"].values(), *(case.question for case in others[::10])], scratch
            )
        else:
            trials = [cdc(options.path.absolute(), others)]
            trials += [
                trial for name in ("care", "consult", "grocery") for trial in bundled(name, others, scratch)
            ]
            if (data / "tau2_bank_documents").exists() and (data / "clinc150").exists():
                trials.append(bank(data, others, scratch))
            figures = (fit if options.fit else measure)(trials)
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
