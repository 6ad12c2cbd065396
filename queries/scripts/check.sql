{# No rows, or else an error. #}
{% import 'scripts/%s.sql' % dialect as script %}
SELECT {{ script.fail(message | text) }} AS fault
FROM (
{{ faults }}
) AS faults
