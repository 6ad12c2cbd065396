{# The columns that * stands for. It is described, and never run. #}
SELECT {{ prefix }}* FROM {{ source }}
