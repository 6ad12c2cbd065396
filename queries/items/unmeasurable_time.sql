{# A time that has no ticks: an infinity, a NaN or a number of over 19 digits. #}
SELECT {{ sql.text('time') }}
FROM {{ rows }} AS timed
WHERE NOT {{ 'abs(%s) < 2e19' % sql.double('time') if is_number else sql.is_finite_time('time') }}
LIMIT 1
