-- The one row holds the bytes of a remote file.
SELECT content
FROM read_blob({{ path | text }})
