"""Tables, connections and the thread that writes. The same code serves SQLite and PostgreSQL."""
