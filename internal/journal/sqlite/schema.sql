-- One row for each stretch of outcomes that were journaled together, in one operation or in none.
CREATE TABLE lanes_placements (
    first_serial INTEGER PRIMARY KEY,
    last_serial  INTEGER NOT NULL,
    journaled    INTEGER NOT NULL, -- in Unix nanoseconds
    happened     INTEGER NOT NULL, -- in Unix seconds: the block's time, or else the journal's
    op_hash      BLOB,             -- null if the calls were never signed
    lane         INTEGER NOT NULL,
    sequence     INTEGER NOT NULL,
    tx           BLOB,
    block        INTEGER NOT NULL,
    block_hash   BLOB,
    block_time   INTEGER NOT NULL,
    signed_after INTEGER NOT NULL
) STRICT;

-- One row for each outcome. A column that ends in _key is a short hash, which keeps its index small.
CREATE TABLE lanes_calls (
    serial        INTEGER PRIMARY KEY,
    placement     INTEGER NOT NULL, -- a first_serial
    status        INTEGER NOT NULL,
    flags         INTEGER NOT NULL,
    id            BLOB NOT NULL,
    batch         BLOB,
    content       BLOB NOT NULL,
    run           INTEGER NOT NULL,
    request       INTEGER NOT NULL,
    recipient     BLOB,             -- null unless the call is a payment
    asset         BLOB,
    standard      INTEGER NOT NULL,
    amount        TEXT,             -- in base units, in decimal
    gas           INTEGER NOT NULL, -- this and the fee are its share of its operation's
    fee           TEXT,             -- in wei, in decimal
    notes         BLOB,             -- the other columns of its row, as call.Notes
    details       BLOB,             -- JSON, for what most calls lack
    id_key        INTEGER NOT NULL,
    batch_key     INTEGER,
    content_key   INTEGER,          -- null if no search by content covers the call, or if its id shows the content
    recipient_key INTEGER,
    order_tag     INTEGER           -- null unless the call has an order key and ran
) STRICT;

-- One row for each call that was accepted behind a long queue. The log says which of them still wait.
CREATE TABLE lanes_spool (
    place     INTEGER PRIMARY KEY,
    id_key    INTEGER NOT NULL,
    order_tag INTEGER,             -- null unless the call has an order key
    entry     BLOB NOT NULL,       -- JSON, as in the log
    checksum  INTEGER NOT NULL     -- its CRC-32
) STRICT;

CREATE INDEX by_time ON lanes_placements (happened);
CREATE INDEX by_id_key ON lanes_calls (id_key);
CREATE INDEX by_batch_key ON lanes_calls (batch_key) WHERE batch_key IS NOT NULL;
CREATE INDEX by_content_key ON lanes_calls (content_key) WHERE content_key IS NOT NULL;
CREATE INDEX by_recipient_key ON lanes_calls (recipient_key) WHERE recipient_key IS NOT NULL;
CREATE INDEX by_order_tag ON lanes_calls (order_tag) WHERE order_tag IS NOT NULL;
CREATE INDEX spool_by_id_key ON lanes_spool (id_key);
CREATE INDEX spool_by_order_tag ON lanes_spool (order_tag) WHERE order_tag IS NOT NULL;
