package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/export"
	"interlock/store/testdb"
)

// Readers may take columns by position, so new ones can only follow these.
var releasedHeaders = map[string]string{
	"companies":    "key,name,aliases,domain,country,city,description,headcount,revenue,founded,industries,products,former_products,hashtags,technologies,placeholder",
	"people":       "key,name,aliases,email,phone,skills,placeholder",
	"ministers":    "key,name,aliases,portfolio,party,placeholder",
	"stories":      "key,title,body,url,published,topics",
	"employments":  "person,company,key,title,start,end,current,source",
	"competitors":  "company,competitor",
	"investments":  "investor,company,key,amount,date",
	"maids":        "person,maid",
	"story_links":  "story,entity,verdict",
	"suppressions": "kind,hash",
}

func TestReleasedColumnsKeepTheirPlaces(t *testing.T) {
	dir, _ := exported(t, testdb.Embedded(t).Open(t), export.CSV)
	for table, released := range releasedHeaders {
		header, err := os.ReadFile(filepath.Join(dir, table+".csv"))
		require.NoError(t, err)
		assert.Regexp(t, "^"+released+"(,|$)", strings.TrimSpace(string(header)))
	}
}

func TestReleasedKuzuColumnsKeepTheirPlaces(t *testing.T) {
	dir, _ := exported(t, testdb.Embedded(t).Open(t), export.Kuzu)
	schema, err := os.ReadFile(filepath.Join(dir, "schema.cypher"))
	require.NoError(t, err)
	assert.Contains(t, string(schema), "Person(`key` STRING, `name` STRING, `aliases` STRING[], `email` STRING, `phone` STRING, `skills` STRING[], `maids` STRING[], ")
	assert.Contains(t, string(schema), "TO Person, `spans` STRING, `synced` BOOLEAN, `verdict` STRING, `cited` BOOLEAN, ")
}
