"""The weekly game: its dates, the changes that people make to it, and the job that runs it."""
