{# Counts on vertical data, as Eclat does: each itemset has a bitmap of its baskets. It suits many items in short
   baskets. The strategy `words` asks for it.

   Baskets are numbered afresh for each root, so that the bits are dense however rare it is. If a is in baskets
   7, 40 and 95, then ab might be 101 and ac 110, and abc is 101 & 110 = 100, with n 1.

   A table of bitmaps has: node, word (which run of baskets), and `words` columns b0, b1, ... of 63 bits each. #}
{% import 'search/groups.sql' as groups %}
{% import 'search/pairs.sql' as pairs %}

{# How many baskets the root of a typical candidate of three items has. #}
{% macro typical_root(nodes, roots) %}
SELECT coalesce(sum({{ sql.double('roots.n') }} * size * size) / sum({{ sql.double('size') }} * size), 0)
FROM (SELECT parent, count(*) AS size FROM {{ nodes }} GROUP BY parent) AS classes
JOIN {{ roots }} AS roots ON roots.id = classes.parent
{% endmacro %}

{# One row per needed pair and run of its parent's baskets, with a bit for each basket that holds both. Those `of_head`
   are ready. #}
{% macro of_pairs(partnered, needed, stride, words, of_head) %}
{% set carried = {'word': 'CAST(%s AS INTEGER)' % sql.quotient('tid', 63 * words)} %}
{% for index in range(words) %}
    {% set bit = 'CASE WHEN %s %% %d = %d THEN %s ELSE 0 END' % (sql.quotient('tid', 63), words, index, sql.bit('tid % 63')) %}
    {% set _ = carried.update({'b%d' % index: bit}) %}
{% endfor %}
SELECT
    {{ sql.sparse('needed.id') }} AS node,
{% for index in range(words) %}
    bit_or(b{{ index }}) AS b{{ index }},
{% endfor %}
    word
FROM {{ pairs.numbered_instances(partnered, stride, carried) }} AS numbered
JOIN {{ sql.lookup(needed, 'pair', 'id') }} AS needed ON needed.pair = numbered.pair
GROUP BY {{ sql.sparse('needed.id') }}, word
{% if of_head %}
UNION ALL
SELECT * FROM {{ of_head }} AS of_head
{% endif %}
{% endmacro %}

{# One row per candidate, with its id and n: the number of bits that its two parents share. #}
{% macro counts(words, data, candidates, by_group=false) %}
{% set shared %}
{% for index in range(words) %}
        {{ '+ ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}
{% endfor %}
{% endset %}
SELECT
    candidates.id,
{% if by_group %}
    CAST(sum({{ groups.of_test('a.word', words) }} * (
{{ shared }}    )) AS BIGINT) AS n_test,
{% endif %}
    CAST(sum(
{{ shared }}    ) AS BIGINT) AS n
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS a
JOIN (SELECT {{ sql.row_key(candidates.table) }} AS id, parent, sibling FROM {{ candidates.table }}) AS candidates
    ON candidates.parent = a.node
JOIN {{ data }} AS b ON b.node = candidates.sibling AND b.word = a.word
GROUP BY candidates.id
{% endmacro %}

{# The bits of the nodes `needed`: those that their parent and its sibling share. #}
{% macro of_nodes(words, data, needed, with_parent=false) %}
SELECT
    needed.id AS node,
{% if with_parent %}
    needed.parent,
{% endif %}
{% for index in range(words) %}
    a.b{{ index }} & b.b{{ index }} AS b{{ index }},
{% endfor %}
    a.word
FROM {{ sql.spread(data, '*', 2) }} AS a
JOIN {{ needed }} AS needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.word = a.word
WHERE ({% for index in range(words) %}{{ ' | ' if index }}(a.b{{ index }} & b.b{{ index }}){% endfor %}) <> 0
{% endmacro %}
