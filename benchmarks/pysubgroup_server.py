"""Answers each line of input with the top segments of a CSV file, for routes/subgroups.py."""

import io
import json
import sys

import pandas as pd
import pysubgroup as ps


def top_segments(table: pd.DataFrame, algorithm: str, target: str, size: int, top: int) -> list[object]:
    """Weighted relative accuracy is the difference of supports times a constant, so it ranks them alike."""
    selectors = [
        selector
        for selector in ps.create_selectors(table, ignore=[target])
        if pd.notna(selector.attribute_value)
    ]
    task = ps.SubgroupDiscoveryTask(
        table, ps.BinaryTarget(target, True), selectors, ps.WRAccQF(), result_set_size=top, depth=size
    )
    return [
        (
            sorted(f"{each.attribute_name}={each.attribute_value}" for each in segment.selectors),
            int(counts.size_sg),
            int(counts.positives_count),
        )
        for _, segment, counts in getattr(ps, algorithm)().execute(task).results
    ]


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, io.StringIO()  # it prints its progress
    records = pd.read_csv(sys.argv[1])
    records = records.astype({name: "category" for name in records if records[name].dtype != bool})
    print("ready", file=answers, flush=True)
    for line in sys.stdin:
        print(json.dumps(top_segments(records, **json.loads(line))), file=answers, flush=True)
