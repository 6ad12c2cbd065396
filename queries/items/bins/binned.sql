{# Each mention with its bin. #}
SELECT mentions.*, bins.bin
FROM {{ mentions }} AS mentions
JOIN {{ bins }} AS bins ON bins.part = mentions.part
    AND (bins.lowest IS NULL OR mentions.value >= bins.lowest)
    AND (bins.beyond IS NULL OR mentions.value < bins.beyond)
