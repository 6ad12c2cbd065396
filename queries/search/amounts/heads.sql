{# Each root's shortest baskets: all but a tail that holds less than `unseen` of the threshold. A partner must
   be in `least_partner` baskets, since k of a root's shares add up to no more than k times the greatest, nor
   to more than sqrt(k * the sum of their squares). #}
SELECT shares.root, class, basket, share, baskets, least_partner
FROM {{ shares }} AS shares
JOIN (
    SELECT
        root,
        CAST(count(*) AS INTEGER) AS baskets,
        CAST(ceil(least(
            min(needed) * greatest(1 / greatest(max(share), 1e-12), min(needed) / greatest(sum(share * share), 1e-24)),
            2e9
        )) AS INTEGER) AS least_partner
    FROM {{ shares }}
    GROUP BY root
) AS roots ON roots.root = shares.root
WHERE remaining >= {{ unseen }} * needed
{# Joined in this order, the pairs are added up with far fewer cache misses. #}
ORDER BY basket ASC, shares.root ASC
