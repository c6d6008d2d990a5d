package ingest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestAnImportBringsJudgements(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		named := func(story string) []string {
			return domain.Map(follow[*kinds.StoryLink](t, st, store.Hop{Link: kinds.StoryLinks}, domain.KindStory, story), func(link *kinds.StoryLink) string {
				return fmt.Sprint(link.Entity.Key, " ", link.Origin(), " ", len(link.Spans))
			})
		}
		graph := files{
			"people.csv":  "key,name,Linking\none,Orla Venn,Automatic\ntwo,Orla Venn,\nned,Ned Pike,never\nzed,Zed Orr,With_Evidence\n",
			"stories.csv": "key,body\npinned,Orla Venn spoke.\nsettled,Orla Venn spoke.\nneither,Orla Venn spoke.\n",
		}
		graph.loadClean(t, st, Options{})
		require.Empty(t, named("pinned"))

		judgements := files{
			"story_links.csv": "story,entity\npinned,Person:one\n",
			"settlements.csv": "story,name,entity\nsettled,Orla Venn,Person:two\nneither,ORLA VENN,\nneither,Not Written Yet,Person:ned\n",
		}
		judgements.loadClean(t, st, Options{})
		assert.False(t, judgements.loadClean(t, st, Options{}).Changed)
		files{"people.csv": "key,name\nned,Ned Pike\n", "stories.csv": graph["stories.csv"]}.loadClean(t, st, Options{})

		assert.Equal(t, [][]string{{"one EDITOR 1"}, {"two EDITOR 1"}, nil}, domain.Map([]string{"pinned", "settled", "neither"}, named))
		assert.Empty(t, must(st.Find(t.Context(), kinds.Stories, store.ToReview, kinds.Stories.Order(), domain.Everything)).Items)
		assert.Equal(t, []domain.Linking{"", "", domain.LinkingNever, domain.LinkingWithEvidence},
			domain.Map([]string{"one", "two", "ned", "zed"}, func(key string) domain.Linking { return person(t, st, key).Linking }))

		report := files{"people.csv": "key,linking\nned,sometimes\n", "settlements.csv": "story,name,entity\nsettled,Orla Venn,Person:none\n"}.load(t, st, Options{})
		require.Len(t, report.Rejections, 2)
		assert.Contains(t, rejections(report)[0], "is not automatic, with_evidence or never")
	})
}
