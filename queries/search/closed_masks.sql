{# Closed itemsets of few items (see closed.sql), on conditional databases of masks (see masks.sql).

   A closed set's database has a row for each distinct mask of its tail. The row keeps all the items that its baskets
   share, so the one pass that counts a node also gives its closure: the AND of the rows that hold it.

       abcd abc abd, with the tail c      (abc, weight 2) and (abd, weight 1), so c has n 2 and the closure abc

   A mask is `words` columns of 63 bits: m0, m1, ... for a row of a database, c0, c1, ... for a closure, and
   t0, t1, ... for a tail. #}
{% from 'search/closed.sql' import in_share %}
{% from 'search/masks.sql' import each, holds, locate %}

{# One row per root, with its `ordinal`. The first root has the highest bit. #}
{% macro bits(roots, thresholds, pruning) %}
SELECT
    id, parent, roots.part, item, rank, roots.n_total, min_n,
{% for name in pruning.features | list + pruning.states | list %}
    {{ name }},
{% endfor %}
    max(ordinal) OVER (PARTITION BY parent) - ordinal AS ordinal
FROM {{ roots }} AS roots
JOIN {{ thresholds }} AS thresholds ON thresholds.part = roots.part
{% endmacro %}

{# One row per root, as a candidate of its partition's empty set. #}
{% macro first_candidates(bits) %}
SELECT parent, id AS sibling, {{ locate('ordinal') }} FROM {{ bits }}
{% endmacro %}

{# How many rows a level's candidates would pass over, and how many candidates there are. #}
{% macro load(sets, data, words) %}
SELECT coalesce(sum({{ sql.double('row_count') }} * tail), 0), coalesce(sum({{ sql.double('tail') }}), 0)
FROM (SELECT node, count(*) AS row_count FROM {{ data }} GROUP BY node) AS databases
JOIN (SELECT id, {{ size_of('t@', words) }} AS tail FROM {{ sets }}) AS sets ON sets.id = databases.node
{% endmacro %}

{# One row per closed set, as `parent`, and item of its tail, as the `sibling` that has it. #}
{% macro candidates(sets, nodes, share, words) %}
SELECT sets.id AS parent, siblings.id AS sibling, siblings.word, siblings.one_bit
FROM (SELECT id, parent, {{ each('t@', words) }} FROM {{ sets }} WHERE {{ in_share('id', share) }}) AS sets
JOIN (SELECT id, parent, word, one_bit FROM {{ nodes }}) AS siblings ON siblings.parent = sets.parent
WHERE {{ holds('t@', words) }}
{% endmacro %}

{# One row per frequent candidate, with its closure, and its parent's items as p0, p1, ... One whose closure has an
   item that its parent excludes is left out, and so is in no sibling's tail either. #}
{% macro children(data, candidates, sets, nodes, size, pruning, words) %}
WITH candidates AS (SELECT {{ sql.row_key(candidates) }} AS id, parent, sibling, word, one_bit FROM {{ candidates }}),
counts AS (
    SELECT candidates.id, CAST(sum(weight) AS BIGINT) AS n, {{ each('bit_and(m@) AS c@', words) }}
    FROM {{ sql.spread(data, '*', 8) }} AS data
    JOIN (SELECT {{ sql.row_key(candidates) }} AS id, parent, word, one_bit FROM {{ candidates }}) AS candidates
        ON candidates.parent = data.node
    WHERE {{ holds('m@', words) }}
    GROUP BY candidates.id
)
SELECT
    counts.*, candidates.parent, b.part, b.min_n, b.n_total, b.ordinal, candidates.word, candidates.one_bit,
{% for feature in pruning.features %}
    b.{{ feature }},
{% endfor %}
{% for name, state in pruning.states.items() %}
    {{ state.step if sets else 'b.' ~ name }} AS {{ name }},
{% endfor %}
    {{ size }} AS size,
    {{ 'counts.n * 256 - b.ordinal' if sets else 'b.rank' }} AS rank,
    {{ each('a.c@ AS p@' if sets else 'CAST(0 AS BIGINT) AS p@', words) }}
FROM counts
JOIN candidates ON candidates.id = counts.id
JOIN {{ nodes }} AS b ON b.id = candidates.sibling
{% if sets %}
JOIN {{ sets }} AS a ON a.id = candidates.parent
WHERE counts.n >= a.min_n AND {{ within('counts.c@', '(a.c@ | a.t@)', words) }}
{% endif %}
{% endmacro %}

{# One row per node, with its tail. #}
{% macro nodes(children, words) %}
SELECT
{% for index in range(words) %}
    coalesce(bit_or(CASE WHEN word = {{ index }} THEN one_bit END) OVER later, 0) AS t{{ index }},
{% endfor %}
    children.*
FROM {{ children }} AS children
WINDOW later AS (PARTITION BY parent ORDER BY rank DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
{% endmacro %}

{# One row per node, as `basket`, and item that a set in its branch could hold. #}
{% macro reach(nodes, bits, words) %}
SELECT nodes.id AS basket, bits.item
FROM (SELECT id, part, {{ each('c@ | t@ AS r@', words) }} FROM {{ nodes }}) AS nodes
JOIN (SELECT part, item, {{ locate('ordinal') }} FROM {{ bits }}) AS bits ON bits.part = nodes.part
WHERE {{ holds('r@', words) }}
{% endmacro %}

{# One row per closed set: the nodes whose closures have no excluded item, with what is left of their tails. #}
{% macro sets(nodes, hopeful, max_size, pruning, words) %}
SELECT
    id, parent, part, min_n, n, rank, word, one_bit,
{% for index in range(words) %}
    c{{ index }},
    {{ 'CASE WHEN %s = %d THEN 0 ELSE ' % (size_of('c@', words), max_size) if max_size }}t{{ index }} & (~c{{ index }}){{ ' END' if max_size }} AS t{{ index }},
{% endfor %}
{% for name in pruning.states %}
    {{ name }},
{% endfor %}
    n_total
FROM {{ nodes }} AS nodes
WHERE {{ within('c@', '(p@ | t@ | CASE WHEN word = @ THEN one_bit ELSE 0 END)', words) }}
{% if max_size %}
    AND {{ size_of('c@', words) }} <= {{ max_size }}
{% endif %}
{% if hopeful %}
    AND id IN (SELECT basket FROM {{ hopeful }} AS hopeful)
{% endif %}
{% endmacro %}

{# Each closed set's conditional database: its parent's rows that hold it, merged where their tails are equal. #}
{% macro projected(data, sets, words) %}
SELECT sets.id AS node, {{ each('bit_and(m@) AS m@', words) }}, CAST(sum(weight) AS BIGINT) AS weight
FROM {{ sql.spread(data, '*', 4) }} AS data
JOIN (
    SELECT id, parent, word, one_bit, {{ each('t@', words) }} FROM {{ sets }} WHERE ({{ each('t@', words, ' | ') }}) <> 0
) AS sets ON sets.parent = data.node
WHERE {{ holds('m@', words) }} AND ({{ each('(m@ & t@)', words, ' | ') }}) <> 0
GROUP BY sets.id, {{ each('data.m@ & t@', words) }}
{% endmacro %}

{# One row per set, as part, items, size, n. #}
{% macro decoded(sets, bits, coding, words) %}
SELECT sets.part, {{ coding.canonical(coding.gather('item')) }} AS items, CAST(count(*) AS INTEGER) AS size, n
FROM {{ sets }} AS sets
JOIN (SELECT part, item, {{ locate('ordinal') }} FROM {{ bits }}) AS bits ON bits.part = sets.part
WHERE {{ holds('c@', words) }}
GROUP BY sets.part, n, {{ each('c@', words) }}
{% endmacro %}

{# How many items a mask has. #}
{% macro size_of(mask, words) %}({{ each(sql.popcount(mask), words, ' + ') }}){% endmacro %}

{# Whether all of a mask's items are in another. #}
{% macro within(mask, other, words) %}({{ each('(%s & (~%s))' % (mask, other), words, ' | ') }}) = 0{% endmacro %}
