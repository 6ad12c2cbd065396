{# Each root's shortest baskets: all but a tail that holds less than `unseen` of the threshold. A partner must
   be in `least_partner` baskets, or even this root's greatest share wouldn't add up to the threshold. #}
SELECT shares.root, class, basket, share, baskets, least_partner
FROM {{ shares }} AS shares
JOIN (
    SELECT
        root,
        CAST(count(*) AS INTEGER) AS baskets,
        CAST(ceil(least(min(needed) / greatest(max(share), 1e-12), 2e9)) AS INTEGER) AS least_partner
    FROM {{ shares }}
    GROUP BY root
) AS roots ON roots.root = shares.root
WHERE remaining >= {{ unseen }} * needed
