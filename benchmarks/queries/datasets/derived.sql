-- The rows of a short query over base.records.
{{ select }}
