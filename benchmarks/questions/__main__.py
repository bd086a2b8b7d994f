"""How often a question as people type it gets the right file or the right person first.

    python -m benchmarks.questions REPO... [--count 100] [--keep FOLDER] [--people FILE...] [--misses]

All the repositories go into one store, and each needs a remote called origin. Error messages, function names,
traces, hashes, pull requests and "last touched" are drawn from each, and no question names its repository
but those about pull requests. The questions in everyday words are asked for whichever of their repositories
are given, with its name after them and without. `--people` takes tab-separated files whose headings
include `question` and one that begins with `right people`, in which semicolons stand between the names.

Times are the CPU's, for whole answers in a running process, without `git blame`.
"""

import argparse
import csv
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Engine, event

from answers.results.advice import Confidence
from benchmarks.cuts import name_of
from benchmarks.measuring import percentile
from benchmarks.questions.drawing import Question, draw
from benchmarks.questions.labelled import Labelled, labelled_questions
from benchmarks.questions.store import store_of
from bot.cli.terminal import operator
from commands.context import Context
from commands.dispatch import run_typed
from commands.replies.reply import Reply


class Run:
    def __init__(self, context: Context, shows_misses: bool) -> None:
        self._context, self._shows_misses = context, shows_misses
        self.times: list[float] = []
        self.statements: list[int] = []
        self._sent = 0
        event.listen(Engine, "before_cursor_execute", self._count)

    def _count(self, *_) -> None:
        self._sent += 1

    def ask(self, text: str) -> Reply:
        started, self._sent = time.process_time(), 0
        reply = run_typed(self._context, operator(3), text)
        self.times.append((time.process_time() - started) * 1000)
        self.statements.append(self._sent)
        return reply

    def ids_of(self, names: Sequence[str]) -> set[int]:
        """A label may have another of somebody's spellings than the one that is shown."""
        with self._context.snapshot_for(operator(3)) as snapshot:
            return {id_ for name in names for id_ in snapshot.people.names.exact(name)}

    def judged(self, text: str, reply: Reply, is_right: bool) -> bool:
        if self._shows_misses and not is_right:
            found = [f"{place.repo}:{place.path}" for place in reply.places[:2]] + [
                each.person.name for each in reply.people[:1]
            ]
            print(f"      {text[:300]!r}: {found} {reply.title}")
        return is_right

    def drawn(self, repo: str, question: Question) -> bool:
        reply = self.ask(question.text)
        if question.files:
            is_right = any(place.repo == repo and place.path in question.files for place in reply.places[:1])
        else:
            is_right = any(
                question.address.lower() in map(str.lower, each.person.emails) for each in reply.people[:1]
            )
        return self.judged(question.text, reply, is_right)


def report(label: str, results: Sequence[bool]) -> None:
    if results:
        print(f"  {label:<28}{sum(results) / len(results):>7.1%} of {len(results)}", flush=True)


def report_labelled(run: Run, names: Sequence[str]) -> None:
    def is_right(question: Labelled, text: str) -> bool:
        reply = run.ask(text)
        places = [question.is_right(place.repo, place.path) for place in reply.places[:1]]
        return run.judged(text, reply, any(places) if question.repo else not reply.people)

    for use, title in (("fit", "Fitted on"), ("report", "Held out")):
        print(title)
        questions = [each for each in labelled_questions() if each.use == use]
        everyday = [each for each in questions if each.repo in names]
        report(
            "everyday words, named",
            [is_right(each, f"{each.text.rstrip('?')} in {each.repo}") for each in everyday],
        )
        report("everyday words, unnamed", [is_right(each, each.text) for each in everyday])
        report("nothing to do with code", [is_right(each, each.text) for each in questions if not each.repo])


def confidence_of(reply: Reply) -> Confidence | None:
    return getattr(reply.result, "confidence", None)


def report_absent(run: Run, names: Sequence[str]) -> None:
    questions = [each.text for each in labelled_questions() if each.repo and each.repo not in names]
    replies = [(text, run.ask(text)) for text in questions]
    is_modest = [
        run.judged(text, reply, confidence_of(reply) in (None, Confidence.GUESS)) for text, reply in replies
    ]
    print("Code that is not in the store")
    report("a guess at most", is_modest)


def report_people(run: Run, file: Path) -> None:
    """People in brackets stand for nobody, or for a follow-up, which is left out."""
    results = defaultdict(list)
    for row in csv.DictReader(file.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        people = (
            next(value for key, value in row.items() if key.replace("_", " ").startswith("right people"))
            or "(nobody)"
        )
        if people.startswith("(") and people != "(nobody)":
            continue
        reply = run.ask(text := row["question"].replace("\\n", "\n"))
        right = run.ids_of(people.split(";"))
        is_right = [each.person.id in right for each in reply.people] or [people == "(nobody)"]
        results["a right person first"].append(run.judged(f"{people}: {text}", reply, is_right[0]))
        results["among three"].append(any(is_right[:3]))
        if people != "(nobody)":
            results["sure, of the answerable"].append(confidence_of(reply) is Confidence.SURE)
        if confidence := confidence_of(reply):
            results[f"right when {confidence}"].append(is_right[0])
    print(file.name)
    for label, own in results.items():
        report(label, own)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repos", nargs="+", type=Path, metavar="REPO")
    parser.add_argument("--count", type=int, default=100, help="of each kind, from each repository")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the store here for the next run")
    parser.add_argument("--people", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="print each wrong answer")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        run = Run(store_of(arguments.repos, arguments.keep or Path(temporary)), arguments.misses)
        names = list(map(name_of, arguments.repos))
        for repo, name in zip(arguments.repos, names, strict=True) if arguments.count else ():
            print(name)
            for kind, questions in draw(repo, arguments.count, arguments.seed).items():
                report(kind, [run.drawn(name, question) for question in questions])
        drawn = len(run.times)
        report_labelled(run, names)
        report_absent(run, names)
        for file in arguments.people:
            report_people(run, file)
        for label, part in (("Drawn", slice(drawn)), ("In words", slice(drawn, None))):
            if times := run.times[part]:
                took = f"p50 {percentile(times, 0.5):.0f} ms, p95 {percentile(times, 0.95):.0f} ms"
                print(f"{label}: {took}; {percentile(run.statements[part], 0.5):.0f} statements")


if __name__ == "__main__":
    main()
