"""What the running site stands on: its folders, database, cache, broker and limits."""
