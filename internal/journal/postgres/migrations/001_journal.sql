CREATE TABLE lanes_journals (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text NOT NULL UNIQUE,      -- chain, account and development instance
    epoch      bigint NOT NULL DEFAULT 0, -- rises with each new holder of the lease
    holder     text NOT NULL DEFAULT '',
    session    text NOT NULL DEFAULT '',  -- the application_name of the holder's connections
    expires    timestamptz NOT NULL DEFAULT '-infinity',
    head       bigint NOT NULL DEFAULT 0, -- the last position in lanes_commits
    generation bigint NOT NULL DEFAULT 0, -- rises with each snapshot
    reach      bigint NOT NULL DEFAULT 0  -- the highest serial that lanes_outcomes must hold
);

CREATE TABLE lanes_snapshots (
    journal  bigint NOT NULL,
    position bigint NOT NULL,
    items    json NOT NULL,
    PRIMARY KEY (journal, position)
);

CREATE TABLE lanes_commits (LIKE lanes_snapshots INCLUDING ALL);

-- Names are bytea because text cannot hold a NUL.
CREATE TABLE lanes_outcomes (
    journal   bigint NOT NULL,
    serial    bigint NOT NULL,
    id        bytea NOT NULL,
    batch     bytea NOT NULL,
    ran_order bytea NOT NULL, -- the order key of a call that ran, or empty
    effect    bytea NOT NULL, -- the content of a run's call that had an effect or may have, or empty
    unix_nano bigint NOT NULL,
    entry     json NOT NULL,
    PRIMARY KEY (journal, serial)
);

CREATE INDEX ON lanes_outcomes (id, journal);
CREATE INDEX ON lanes_outcomes (effect, journal) WHERE effect <> '';
CREATE INDEX ON lanes_outcomes (ran_order, journal, serial) WHERE ran_order <> '';
