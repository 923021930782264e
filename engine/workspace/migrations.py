"""The schema, as ordered migrations. The schema version is the number of them that a database has had.

Released migrations are never edited: append a new one. Columns named `document` and `payload` are derived
from what the user gave, so a release that cannot parse them computes them again.
"""

Migration = tuple[str, ...]

MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE projects (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            settings TEXT NOT NULL DEFAULT '{}',
            curation TEXT NOT NULL DEFAULT '{}',
            revision INTEGER NOT NULL DEFAULT 0,
            created_at TEXT NOT NULL,
            changed_at TEXT NOT NULL
        )""",
        # The large columns come last, so that listing a library never reads them.
        """CREATE TABLE sources (
            project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
            id TEXT NOT NULL,
            name TEXT NOT NULL,
            pasted INTEGER NOT NULL,
            sha256 TEXT NOT NULL,
            aliases TEXT NOT NULL DEFAULT '[]',
            added_at TEXT NOT NULL,
            problem TEXT,
            digest TEXT,
            title TEXT,
            pages INTEGER,
            sentences INTEGER,
            warnings TEXT NOT NULL DEFAULT '[]',
            document TEXT,
            data BLOB NOT NULL,
            PRIMARY KEY (project_id, id),
            UNIQUE (project_id, sha256)
        )""",
        """CREATE TABLE relations (
            project_id TEXT NOT NULL,
            source_id TEXT NOT NULL,
            digest TEXT NOT NULL,
            made_with TEXT NOT NULL,
            payload TEXT NOT NULL,
            PRIMARY KEY (project_id, source_id),
            FOREIGN KEY (project_id, source_id) REFERENCES sources ON DELETE CASCADE
        )""",
        """CREATE TABLE drafts (
            project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
            version INTEGER NOT NULL,
            name TEXT NOT NULL,
            pasted INTEGER NOT NULL,
            origin TEXT NOT NULL,
            added_at TEXT NOT NULL,
            document TEXT NOT NULL,
            data BLOB NOT NULL,
            PRIMARY KEY (project_id, version)
        )""",
        """CREATE TABLE links (
            project_id TEXT NOT NULL,
            version INTEGER NOT NULL,
            key TEXT NOT NULL,
            source_id TEXT NOT NULL,
            PRIMARY KEY (project_id, version, key),
            FOREIGN KEY (project_id, version) REFERENCES drafts ON DELETE CASCADE,
            FOREIGN KEY (project_id, source_id) REFERENCES sources ON DELETE CASCADE
        )""",
        """CREATE TABLE results (
            project_id TEXT NOT NULL,
            version INTEGER NOT NULL,
            kind TEXT NOT NULL,
            made_at TEXT NOT NULL,
            inputs TEXT NOT NULL,
            payload TEXT NOT NULL,
            PRIMARY KEY (project_id, version, kind),
            FOREIGN KEY (project_id, version) REFERENCES drafts ON DELETE CASCADE
        )""",
    ),
    (
        """CREATE TABLE repairs (
            project_id TEXT PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            base INTEGER NOT NULL,
            head INTEGER NOT NULL,
            decisions TEXT NOT NULL,
            complete INTEGER NOT NULL,
            payload TEXT NOT NULL
        )""",
        """CREATE TABLE writings (
            project_id TEXT PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
            topic TEXT NOT NULL,
            outline TEXT NOT NULL,
            sources TEXT NOT NULL,
            payload TEXT NOT NULL
        )""",
    ),
    (
        """CREATE TABLE councils (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
            question TEXT NOT NULL,
            started_at TEXT NOT NULL,
            wish TEXT NOT NULL,
            run TEXT NOT NULL
        )""",
    ),
    (
        """CREATE TABLE decisions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
            action TEXT NOT NULL,
            reviewer TEXT NOT NULL,
            made_at TEXT NOT NULL,
            undone_by TEXT,
            undone_at TEXT,
            decision TEXT NOT NULL
        )""",
        "CREATE INDEX decisions_of_project ON decisions (project_id)",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        # The keys that the user has said no source is, which `links` cannot hold.
        """CREATE TABLE untied (
            project_id TEXT NOT NULL,
            version INTEGER NOT NULL,
            key TEXT NOT NULL,
            PRIMARY KEY (project_id, version, key),
            FOREIGN KEY (project_id, version) REFERENCES drafts ON DELETE CASCADE
        )""",
    ),
)
