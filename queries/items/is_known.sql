{# Whether any item's label reads as this text. #}
SELECT count(*) > 0 FROM {{ catalog }} WHERE {{ sql.text('label') }} = {{ text | text }}
