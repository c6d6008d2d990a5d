package sqlite

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// madeNode is a node as the journal names it.
type madeNode struct {
	Kind domain.Kind `json:"k"`
	ID   int64       `json:"id"`
}

func (w *writer) note(changes *store.Changes) {
	note, owed := changes.Note()
	if !owed {
		return
	}
	made := domain.Map(note.Made, func(node domain.ID) madeNode { return madeNode{node.Kind, w.id(node)} })
	w.exec(statement{
		"note", "INSERT INTO journal SELECT coalesce(max(seq), 0) + ?1, ?2, ?3, ?4, ?5 FROM journal",
		args(note.Weight(), note.Nonce, int(note.Stage), list(note.Touches), list(made)),
	})
	w.exec(statement{"trim-journal", "DELETE FROM journal WHERE seq < (SELECT max(seq) FROM journal) - ?1", args(store.JournalSpan)})
}

func (r *row) note() store.Note {
	return store.Note{Seq: r.int(), Nonce: r.int64(), Stage: store.Stage(r.int())}
}

func (r reader) LastNote(ctx context.Context) (store.Note, error) {
	return one(ctx, r, statement{name: "last-note", text: "SELECT seq, nonce, stage FROM journal WHERE seq = (SELECT max(seq) FROM journal)"}, (*row).note)
}

func (r reader) Notes(ctx context.Context, from int) ([]store.Note, error) {
	const text = "SELECT seq, nonce, stage, iif(seq > ?1, touches, NULL), iif(seq > ?1, made, NULL) FROM journal WHERE seq >= ?1 ORDER BY seq"
	var made [][]madeNode
	notes, err := all(ctx, r, statement{"notes", text, args(from)}, func(row *row) store.Note {
		note := row.note()
		note.Touches = listColumn[store.Touch](row)
		made = append(made, listColumn[madeNode](row))
		return note
	})
	if err != nil {
		return nil, err
	}
	keys, err := r.keysOf(ctx, slices.Concat(made...))
	for i := range notes {
		for _, node := range made[i] {
			if key, exists := keys[node]; exists {
				notes[i].Made = append(notes[i].Made, domain.ID{Kind: node.Kind, Key: key})
			}
		}
	}
	return notes, err
}

func (r reader) keysOf(ctx context.Context, nodes []madeNode) (map[madeNode]string, error) {
	keys, ids := map[madeNode]string{}, map[domain.Kind][]int64{}
	for _, node := range nodes {
		ids[node.Kind] = append(ids[node.Kind], node.ID)
	}
	for kind, some := range ids {
		t := tableOf(kind)
		text := "SELECT n.id, n.key FROM json_each(?1) k CROSS JOIN " + t.name + " n ON n.id = k.value" + t.only("n")
		err := r.query(ctx, statement{"made-keys", text, args(list(some))}, func(row *row) {
			id := row.int64()
			keys[madeNode{kind, id}] = row.text()
		})
		if err != nil {
			return nil, err
		}
	}
	return keys, nil
}
