"""The store on PostgreSQL, which several processes can share. Its driver is an extra."""
