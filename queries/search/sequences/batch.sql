{# The patterns of a level that one batch extends. #}
SELECT * FROM {{ level.patterns }}{{ ' WHERE pattern %% %d = %d' % (batches, batch) if batches > 1 }}
