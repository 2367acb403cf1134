"""One SQLite file that holds every table's log, the posts still to send, and who is who."""
