{# pattern, p_value for the "welch" or the "pooled" `test`. #}
{% from 'patterns/significance/student.sql' import tails %}
{{ tails(scores, 'excess', test ~ '_error', test ~ '_degrees', nodes) }}
