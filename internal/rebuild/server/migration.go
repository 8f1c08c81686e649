package server

import (
	"encoding/json"
	"fmt"
	"strings"
)

// snapshot is Drizzle Kit's record of a schema, against which it finds the next migration.
type snapshot struct {
	Version string                   `json:"version"`
	Dialect string                   `json:"dialect"`
	ID      string                   `json:"id"`
	PrevID  string                   `json:"prevId"`
	Tables  map[string]snapshotTable `json:"tables"`
	Views   struct{}                 `json:"views"`
	Enums   struct{}                 `json:"enums"`
	Meta    struct {
		Tables  struct{} `json:"tables"`
		Columns struct{} `json:"columns"`
	} `json:"_meta"`
}

type snapshotTable struct {
	Name              string                    `json:"name"`
	Columns           map[string]snapshotColumn `json:"columns"`
	Indexes           map[string]snapshotIndex  `json:"indexes"`
	ForeignKeys       map[string]snapshotKey    `json:"foreignKeys"`
	PrimaryKeys       struct{}                  `json:"compositePrimaryKeys"`
	UniqueConstraints struct{}                  `json:"uniqueConstraints"`
	CheckConstraints  struct{}                  `json:"checkConstraints"`
}

type snapshotColumn struct {
	Name          string `json:"name"`
	Type          string `json:"type"`
	PrimaryKey    bool   `json:"primaryKey"`
	NotNull       bool   `json:"notNull"`
	Autoincrement bool   `json:"autoincrement"`
	Default       any    `json:"default,omitempty"`
}

type snapshotIndex struct {
	Name     string   `json:"name"`
	Columns  []string `json:"columns"`
	IsUnique bool     `json:"isUnique"`
}

type snapshotKey struct {
	Name        string   `json:"name"`
	TableFrom   string   `json:"tableFrom"`
	TableTo     string   `json:"tableTo"`
	ColumnsFrom []string `json:"columnsFrom"`
	ColumnsTo   []string `json:"columnsTo"`
	OnDelete    string   `json:"onDelete"`
	OnUpdate    string   `json:"onUpdate"`
}

const journal = `{
  "version": "7",
  "dialect": "sqlite",
  "entries": [
    {
      "idx": 0,
      "version": "6",
      "when": 1,
      "tag": "0000_first",
      "breakpoints": true
    }
  ]
}
`

// migration writes what `drizzle-kit generate` would for the tables, so that a project runs before any tool has.
func migration(tables []*table) map[string][]byte {
	record := snapshot{Version: "6", Dialect: "sqlite", ID: "00000000-0000-4000-8000-000000000001", PrevID: "00000000-0000-0000-0000-000000000000", Tables: map[string]snapshotTable{}}
	var statements []string
	for _, t := range tables {
		record.Tables[t.name] = t.snapshot()
		statements = append(statements, t.statements(record.Tables[t.name])...)
	}
	text, _ := json.MarshalIndent(record, "", "  ") // it holds only strings, numbers and flags
	return map[string][]byte{
		"server/migrations/0000_first.sql":          []byte(strings.Join(statements, "\n--> statement-breakpoint\n") + "\n"),
		"server/migrations/meta/0000_snapshot.json": append(text, '\n'),
		"server/migrations/meta/_journal.json":      []byte(journal),
	}
}

func (t *table) keyName(c *column) string {
	return strings.Join([]string{t.name, c.sqlName(), c.refers.name, c.refers.id().sqlName(), "fk"}, "_")
}

func (t *table) snapshot() snapshotTable {
	s := snapshotTable{Name: t.name, Columns: map[string]snapshotColumn{}, Indexes: map[string]snapshotIndex{}, ForeignKeys: map[string]snapshotKey{}}
	for _, c := range t.columns {
		s.Columns[c.sqlName()] = snapshotColumn{c.sqlName(), c.kind, c.isID, !c.isNullable, c.counts, c.sqlDefault()}
		if c.refers == nil {
			continue
		}
		key := snapshotKey{t.keyName(c), t.name, c.refers.name, []string{c.sqlName()}, []string{c.refers.id().sqlName()}, "no action", "no action"}
		if c.cascades {
			key.OnDelete = "cascade"
		}
		s.ForeignKeys[key.Name] = key
	}
	for _, c := range t.indexed() {
		s.Indexes[t.indexName(c)] = snapshotIndex{t.indexName(c), []string{c.sqlName()}, c.isUnique}
	}
	return s
}

// sqlDefault is a number or a flag as it is, and a text or a list as an SQL string.
func (c *column) sqlDefault() any {
	switch blank := c.blank.(type) {
	case string:
		return "'" + strings.ReplaceAll(blank, "'", "''") + "'"
	case []any:
		return "'[]'"
	}
	return c.blank
}

func (t *table) statements(s snapshotTable) []string {
	var lines, keys []string
	for _, c := range t.columns {
		line := fmt.Sprintf("\t`%s` %s", c.sqlName(), c.kind)
		for _, clause := range []struct {
			holds bool
			text  string
		}{{c.isID, "PRIMARY KEY"}, {c.counts, "AUTOINCREMENT"}, {c.blank != nil, fmt.Sprint("DEFAULT ", c.sqlDefault())}, {!c.isNullable, "NOT NULL"}} {
			if clause.holds {
				line += " " + clause.text
			}
		}
		if lines = append(lines, line); c.refers != nil {
			key := s.ForeignKeys[t.keyName(c)]
			keys = append(keys, fmt.Sprintf("\tFOREIGN KEY (`%s`) REFERENCES `%s`(`%s`) ON DELETE %s", c.sqlName(), key.TableTo, key.ColumnsTo[0], key.OnDelete))
		}
	}
	statements := []string{fmt.Sprintf("CREATE TABLE `%s` (\n%s\n);", t.name, strings.Join(append(lines, keys...), ",\n"))}
	for _, c := range t.indexed() {
		kind := "INDEX"
		if c.isUnique {
			kind = "UNIQUE INDEX"
		}
		statements = append(statements, fmt.Sprintf("CREATE %s `%s` ON `%s` (`%s`);", kind, t.indexName(c), t.name, c.sqlName()))
	}
	return statements
}
