{# One row: the schema that CREATE TABLE would write to, as SQL. #}
SELECT quote_ident(current_schema())
