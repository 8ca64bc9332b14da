"""The file's format. A change is a new migration, and tests/memory keeps a file of each format."""

from typing import Literal

from sqlite_utils import Database, Migrations

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"AgOS", "big")

NodeType = Literal["source", "evidence", "entity", "place", "session", "event"]
EdgeType = Literal[
    "follows",  # time order: evidence -> the evidence before it in its session
    "supersedes",  # time order: a fact -> the one before it
    "contains",  # a session -> its evidence; a room -> a place in it
    "observed_in",  # an entity -> evidence
    "takes_part",  # a speaker -> evidence; an entity -> a fact about it
    "located_at",  # evidence or a fact -> a place, or whoever holds the thing
    "same_as",  # another name -> an entity
    "spatial",  # an entity -> what it has been on, under or next to
    "acted",  # whoever brought a fact about -> that fact
    "derived_from",  # a fact -> evidence
]

migrations = Migrations("memory")


@migrations()
def typed_graph(db: Database) -> None:
    stamp = "time REAL NOT NULL, confidence REAL NOT NULL, source INTEGER, version INTEGER NOT NULL"
    # Numbers are never reused, since traces and other processes hold on to them.
    db.execute(
        "CREATE TABLE nodes (id INTEGER PRIMARY KEY AUTOINCREMENT, type TEXT NOT NULL, "
        f"kind TEXT NOT NULL, key TEXT, label TEXT NOT NULL, {stamp}, info TEXT NOT NULL)"
    )
    db.execute("CREATE INDEX nodes_by_key ON nodes (key, time) WHERE key IS NOT NULL")
    db.execute("CREATE INDEX tasks_by_time ON nodes (time) WHERE kind = 'task'")
    db.execute(
        f"CREATE TABLE edges (tail INTEGER, type TEXT, head INTEGER, {stamp}, "
        "PRIMARY KEY (tail, type, head)) WITHOUT ROWID"
    )
    db.table("edges").create_index(["head", "type"])

    facts = {"node": int, "subject": int, "slot": str, "since": float, "until": float}
    db.table("facts").create(facts, pk="node")
    db.table("facts").create_index(["subject", "slot", "since"])
    db.table("facts").create_index(["since"])
    # The records that showed a fact: each that is evidence, and a day's last of those merged.
    db.execute(
        "CREATE TABLE showings (fact INTEGER, time REAL, record TEXT, evidence INTEGER, "
        "PRIMARY KEY (fact, time, record)) WITHOUT ROWID"
    )

    # The search indexes. A vector is null until it has been computed.
    db.table("cards").create({"node": int, "traits": bytes, "vector": bytes}, pk="node")
    db.execute("CREATE INDEX cards_waiting ON cards (node) WHERE vector IS NULL")
    db.execute(
        "CREATE TABLE terms (id INTEGER PRIMARY KEY, stem TEXT UNIQUE, word TEXT, vector BLOB)"
    )
    db.execute("CREATE INDEX terms_waiting ON terms (id) WHERE vector IS NULL")
    db.execute(
        "CREATE VIRTUAL TABLE words USING fts5(stems, tokenize=ascii, detail=none, columnsize=0)"
    )

    db.table("images").create({"node": int, "jpeg": bytes}, pk="node")
    db.table("receipts").create({"digest": int, "node": int}, pk="digest")
    db.table("traces").create({"id": int, "time": float, "query": str, "stages": str}, pk="id")
    # Where things differ from the scene file: as last seen, and as `told` since.
    beliefs = {"name": str, "told": bool, "time": float, "as_written": str, "thing": str}
    db.table("beliefs").create(beliefs, pk=("name", "told"))
    heard = {"id": str, "node": int, "origin": str, "version": int, "knowledge": str}
    db.table("hearsay").create(heard, pk="id")
    db.table("marks").create({"name": str, "value": int}, pk="name")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def learning(db: Database) -> None:
    numbered = "id INTEGER PRIMARY KEY AUTOINCREMENT"
    db.execute(
        f"CREATE TABLE cases ({numbered}, time REAL, split INTEGER, kind TEXT, content TEXT)"
    )
    db.execute("CREATE INDEX cases_by_kind ON cases (kind)")
    db.execute(f"CREATE TABLE assets ({numbered}, record TEXT)")
    stacks = {"number": int, "time": float, "note": str, "assets": str, "parent": int}
    db.table("stacks").create(stacks, pk="number")
    # For the subjects that assets change, `facts` also has a rebuilt timeline.
    db.table("rewritten").create({"subject": int}, pk="subject")
    db.execute("ALTER TABLE facts ADD COLUMN rebuilt INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE showings ADD COLUMN confidence REAL")
    db.execute("ALTER TABLE traces ADD COLUMN occasion TEXT")
    db.execute("PRAGMA user_version = 2")
