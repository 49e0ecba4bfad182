"""One module a lesson. Each solution uses only `np`, `stats` and what it imports itself."""
