"""The tables' journals on SQLite or PostgreSQL, with snapshots, migrations and backups."""
