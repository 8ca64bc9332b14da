"""The hub's tables, which are the same on SQLite and PostgreSQL. Times are Unix seconds."""

from sqlalchemy import BigInteger, Column, Index, MetaData, Table, Text

FORMAT = 1

metadata = MetaData()
formats = Table("hub_format", metadata, Column("version", BigInteger, nullable=False))

# `head` is the last number of the site's sequence; tombstones up to `pruned` may be gone.
sites = Table(
    "hub_sites",
    metadata,
    Column("name", Text, primary_key=True),
    Column("head", BigInteger, nullable=False, default=0),
    Column("pruned", BigInteger, nullable=False, default=0),
)

# `token` is a hash, or null once revoked. `member` stands for the robot's present ledger, which
# joined when the head was `joined`, sent `batch` last, and was served up to `served`.
robots = Table(
    "hub_robots",
    metadata,
    Column("site", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("token", Text, unique=True),
    Column("member", Text),
    Column("joined", BigInteger, nullable=False, default=0),
    Column("batch", BigInteger, nullable=False, default=0),
    Column("served", BigInteger, nullable=False, default=0),
)

# Without `knowledge` it is a tombstone. `version` is the robot's count, `sequence` the site's.
items = Table(
    "hub_items",
    metadata,
    Column("site", Text, primary_key=True),
    Column("robot", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("sequence", BigInteger, nullable=False),
    Column("changed", BigInteger, nullable=False),
    Column("expires", BigInteger),
    Column("knowledge", Text),
    Index("hub_items_sequence", "site", "sequence", unique=True),
    Index("hub_items_live", "site", "robot", "expires"),
)
