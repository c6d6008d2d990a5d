package sqlite

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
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
	var made [][]wanted
	notes, err := all(ctx, r, statement{"notes", text, args(from)}, func(row *row) store.Note {
		note := row.note()
		note.Touches = listColumn[store.Touch](row)
		made = append(made, domain.Map(listColumn[madeNode](row), func(node madeNode) wanted { return wanted{kinds.Named(node.Kind), node.ID} }))
		return note
	})
	if err != nil {
		return nil, err
	}
	nodes, err := r.gather(ctx, "nodes", "id", slices.Concat(made...))
	for i := range notes {
		for _, node := range nodes[:len(made[i])] {
			if node != nil {
				notes[i].Made = append(notes[i].Made, node.(domain.Node).ID())
			}
		}
		nodes = nodes[len(made[i]):]
	}
	return notes, err
}
