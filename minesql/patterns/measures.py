"""Measures as formulas over a pattern's counts, in DuckDB's dialect."""

SUPPORT = {"support": "n::DOUBLE / n_total"}
ITEMSET_MEASURES = SUPPORT
RULE_MEASURES = SUPPORT | {
    "confidence": "n::DOUBLE / nullif(n_antecedent, 0)",
    "lift": "n::DOUBLE * n_total / nullif(n_antecedent::DOUBLE * n_consequent, 0)",
    "leverage": "(n::DOUBLE * n_total - n_antecedent::DOUBLE * n_consequent) / (n_total::DOUBLE * n_total)",
}
