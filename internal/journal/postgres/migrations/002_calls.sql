-- These are the tables of sqlite/schema.sql, which explains their columns, for many journals at once.
-- A journal's rows move here from lanes_outcomes when it is raised to format 2.
--
-- No index begins with the journal, so that the planner never prefers it to the key that is asked for.

CREATE TABLE lanes_placements (
    journal      bigint NOT NULL,
    first_serial bigint NOT NULL,
    last_serial  bigint NOT NULL,
    journaled    bigint NOT NULL,
    happened     bigint NOT NULL,
    op_hash      bytea,
    lane         bigint NOT NULL,
    sequence     bigint NOT NULL,
    tx           bytea,
    block        bigint NOT NULL,
    block_hash   bytea,
    block_time   bigint NOT NULL,
    signed_after bigint NOT NULL,
    PRIMARY KEY (first_serial, journal)
);

CREATE TABLE lanes_calls (
    journal       bigint NOT NULL,
    serial        bigint NOT NULL,
    placement     bigint NOT NULL,
    status        smallint NOT NULL,
    flags         smallint NOT NULL,
    id            bytea NOT NULL,
    batch         bytea,
    content       bytea NOT NULL,
    run           bigint NOT NULL,
    request       bigint NOT NULL,
    recipient     bytea,
    asset         bytea,
    standard      smallint NOT NULL,
    amount        text,
    gas           bigint NOT NULL,
    fee           text,
    notes         bytea,
    details       bytea,
    id_key        bigint NOT NULL,
    batch_key     bigint,
    content_key   bigint,
    recipient_key bigint,
    order_tag     bigint,
    PRIMARY KEY (serial, journal)
);

CREATE TABLE lanes_spool (
    journal   bigint NOT NULL,
    place     bigint NOT NULL,
    id_key    bigint NOT NULL,
    order_tag bigint,
    entry     bytea NOT NULL,
    checksum  bigint NOT NULL,
    PRIMARY KEY (place, journal)
);

CREATE INDEX ON lanes_placements (happened, journal);
CREATE INDEX ON lanes_calls (id_key, journal);
CREATE INDEX ON lanes_calls (batch_key, journal, serial) WHERE batch_key IS NOT NULL;
CREATE INDEX ON lanes_calls (content_key, journal) WHERE content_key IS NOT NULL;
CREATE INDEX ON lanes_calls (recipient_key, journal, serial) WHERE recipient_key IS NOT NULL;
CREATE INDEX ON lanes_calls (order_tag, journal, serial) WHERE order_tag IS NOT NULL;
CREATE INDEX ON lanes_spool (id_key, journal);
CREATE INDEX ON lanes_spool (order_tag, journal, place) WHERE order_tag IS NOT NULL;
