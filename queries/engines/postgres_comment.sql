{# One row: the comment of the table that FROM would read, or NULL. #}
SELECT obj_description(to_regclass({{ table | text }}), 'pg_class')
