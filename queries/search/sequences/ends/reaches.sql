{# One row per end of a one-item pattern, with the slots where a second element may start. #}
SELECT pattern AS item, earliest, handover AS latest FROM {{ singles }}
