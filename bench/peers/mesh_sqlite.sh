#!/bin/sh
# usage: mesh_sqlite.sh DESC_XML DATABASE
# xtract piped into SQLite, with indexes for lookups by ID, name, entry term and tree number.
set -eu
rows=$2.tsv
rm -f "$2" "$rows"
mkfifo "$rows"
xtract -input "$1" -pattern DescriptorRecord -def '-' -first DescriptorUI DescriptorName/String ScopeNote \
  -sep '|' -element TreeNumber Term/String > "$rows" &
sqlite3 "$2" > /dev/null <<SQL
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE descriptor(id TEXT PRIMARY KEY, name TEXT, note TEXT, trees TEXT, terms TEXT);
.mode ascii
.separator "\t" "\n"
.import $rows descriptor
CREATE TABLE tree AS SELECT d.id, value AS number FROM descriptor d, json_each('[' || replace(json_quote(trees), '|', '","') || ']');
CREATE TABLE term AS SELECT d.id, value AS text FROM descriptor d, json_each('[' || replace(json_quote(terms), '|', '","') || ']');
CREATE INDEX by_name ON descriptor(name COLLATE NOCASE);
CREATE INDEX by_number ON tree(number);
CREATE INDEX by_text ON term(text COLLATE NOCASE);
SQL
wait $!
rm "$rows"
