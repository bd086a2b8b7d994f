"""Tables, queries, the search index, the job queue and migrations."""
