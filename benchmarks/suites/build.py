"""Short ways to write contenders and the usual kinds of job."""

from typing import Any

from benchmarks.datasets import Dataset
from benchmarks.job import AS_DF, PRODUCT, Call, Contender, Job
from benchmarks.questions import Itemsets, Rules, Sequences

Question = Itemsets | Rules | Sequences

COLUMNS: dict[type[Question], tuple[str, ...]] = {
    Itemsets: ("items", "n"),
    Rules: ("antecedent", "consequent", "n", "n_antecedent", "n_consequent", "n_total", "confidence", "lift"),
    Sequences: ("elements", "n"),
}
PEER_TRAITS: dict[str, dict[str, Any]] = {
    "mlxtend": {"patience": 15},
    "spmf": {"session": Call("spmf.session"), "least_runs": 2},
}

PYFIM = ("pyfim eclat", "pyfim fpgrowth")
SPARSE = ("pyfim eclat", "rusket fpgrowth", "pyfim fpgrowth")
DENSE = ("rusket fpgrowth", "pyfim fpgrowth", "pyfim eclat")


def product(text: str, name: str = PRODUCT, group: str = PRODUCT, **traits: Any) -> Contender:
    return Contender(name, Call("product.statement", {"text": text}), group, **traits)


def yardstick(text: str, name: str, **traits: Any) -> Contender:
    """minesql itself on a related question, to compare times with."""
    return product(text, name, group=name, **{"same_answer": False} | traits)


def peer(name: str, question: Question) -> Contender:
    """`name` is a module in routes, followed by one of its algorithms if it has several."""
    module, _, algorithm = name.partition(" ")
    arguments = {"question": question} | ({"algorithm": algorithm} if algorithm else {})
    route = Call(f"{module}.{type(question).__name__.lower()}", arguments)
    return Contender(name, route, **PEER_TRAITS.get(module, {}))


def job(dataset: Dataset, question: Question, *others: str | Contender, name: str = "", **traits: Any) -> Job:
    """minesql's statement against peers, given by name, and any other contenders."""
    rivals = [peer(other, question) if isinstance(other, str) else other for other in others]
    as_df = Contender("minesql df()", Call("product.statement_to_df", {"text": question.statement}), AS_DF)
    return Job(
        name or f"{dataset.name} {question}",
        dataset,
        COLUMNS[type(question)],
        (product(question.statement), *rivals, *([as_df] if any("rusket" in r.name for r in rivals) else [])),
        **traits,
    )


def each_interface(dataset: Dataset, question: Itemsets) -> Job:
    """The Python function and the command line, each as a group to compare the statement with."""
    function = Call("product.itemsets_function", {"n": question.n})
    program = Call("product.command_line", {"text": question.statement})
    return job(
        dataset,
        question,
        "pyfim eclat",
        Contender("minesql.itemsets()", function, "its Python function", Call("product.frame")),
        Contender("minesql -c", program, "its command line", Call("product.copied_file")),
        name=f"{dataset.name} {question} by interface",
    )
