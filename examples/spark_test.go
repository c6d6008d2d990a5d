//go:build interop

package examples_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/place/placetest"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	said, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", said)
}

func builtInterlock(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "interlock")
	run(t, "go", "build", "-o", path, "../cmd/interlock")
	return path
}

// submit runs a job on loopback. Hadoop gets the S3 server's credentials and region, and so never asks an instance's metadata.
func submit(t *testing.T, args ...string) {
	t.Helper()
	list := filepath.Join(t.TempDir(), "classpath")
	run(t, "mvn", "--batch-mode", "--quiet", "--file", "spark/pom.xml", "dependency:build-classpath", "-Dmdep.outputFile="+list)
	classpath, err := os.ReadFile(list)
	require.NoError(t, err)
	t.Setenv("SPARK_LOCAL_IP", "127.0.0.1")
	options := []string{"--master", "local[2]", "--driver-class-path", string(classpath)}
	for _, setting := range []string{
		"spark.hadoop.fs.s3a.aws.credentials.provider=software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider",
		"spark.hadoop.fs.s3a.endpoint=" + os.Getenv("AWS_ENDPOINT_URL"),
		"spark.hadoop.fs.s3a.endpoint.region=" + os.Getenv("AWS_REGION"),
		"spark.hadoop.fs.s3a.path.style.access=true",
		"spark.ui.enabled=false", "spark.log.level=WARN",
		// For tables this small, compiling and partitions take longer than they save.
		"spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", "spark.sql.shuffle.partitions=2",
	} {
		options = append(options, "--conf", setting)
	}
	run(t, "spark-submit", append(options, args...)...)
}

// forHadoop spells an address as Spark needs it.
func forHadoop(address string) string { return strings.Replace(address, "s3://", "s3a://", 1) }

func TestInteropSparkToLayout(t *testing.T) {
	interlock, bucket := builtInterlock(t), placetest.S3(t)
	const severalParts = "spark.sql.files.maxRecordsPerFile=2"
	submit(t, "--conf", severalParts, "spark/to_layout.py", "spark/warehouse", forHadoop(bucket))

	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		run(t, interlock, "import", bucket, "--store", db.Address, "--writers", "4")
		graph, err := model.Read(t.Context(), db.Open(t))
		require.NoError(t, err)
		require.Equal(t, []string{"account-17", "account-23", "account-31"}, model.Keys(graph.Companies))
		require.Equal(t, &kinds.Company{Naming: kinds.Naming{Key: "account-17", Name: "Petrovia Oil Company"}, Country: "NO", Revenue: new(1_250_500.0)},
			graph.Companies["account-17"])
		require.Equal(t, `Quillon & Daughters, "The Cutlers"`, graph.Companies["account-31"].Name)
		require.Equal(t, []string{"Chemicals", "Energy"}, traitsOf(graph, "account-17"))
		require.Equal(t, []string{"contact-1", "contact-2", "contact-3"}, model.Keys(graph.People))
		require.ElementsMatch(t, [][4]string{
			{"Tobiah Quennell", "Chief Executive", "account-17", "CURRENT"},
			{"Tobiah Quennell", "Harbour Master", "account-23", "FORMER"},
			{"Marit Oakhollow", "Engineer", "account-23", "CURRENT"},
			{"Odalys Fenwright", "Director", "account-31", "CURRENT"},
		}, jobsOf(graph))
		stakes := model.Where[*kinds.Ownership](graph, kinds.Ownerships, nil)
		require.Len(t, stakes, 1)
		require.Equal(t, []any{"Company:account-17", "account-23", new(57.0), domain.PartialDate("2020-05-01")},
			[]any{stakes[0].Owner.String(), stakes[0].Company, stakes[0].Share, stakes[0].Start})
	})
}

type member struct {
	ID        string `parquet:"id"`
	Component string `parquet:"component"`
	Size      int64  `parquet:"size"`
}

// tying are the kinds of link that components.py follows.
var tying = []*kinds.Kind{kinds.Employments, kinds.Ownerships, kinds.Investments, kinds.Posts, kinds.SamePeople}

// membersOf finds the components by walking from each node that no walk has reached.
func membersOf(graph *model.Graph, over []*kinds.Kind) (members []member) {
	neighbours := map[string][]string{}
	for _, link := range graph.Records(over...) {
		if from, to := kinds.Of(link).From.Node(link), kinds.Of(link).To.Node(link); to.Key != "" {
			neighbours[from.String()] = append(neighbours[from.String()], to.String())
			neighbours[to.String()] = append(neighbours[to.String()], from.String())
		}
	}
	entities := kinds.As[kinds.Entity](graph.Records(kinds.Companies, kinds.People, kinds.Ministers))
	nodes := domain.Map(entities, func(entity kinds.Entity) string { return entity.ID().String() })
	slices.Sort(nodes)
	reached := map[string]bool{}
	for _, least := range nodes {
		var component []string
		for ahead := []string{least}; len(ahead) > 0; ahead = ahead[1:] {
			if id := ahead[0]; !reached[id] {
				reached[id], component, ahead = true, append(component, id), append(ahead, neighbours[id]...)
			}
		}
		for _, id := range component {
			members = append(members, member{id, least, int64(len(component))})
		}
	}
	return members
}

func TestInteropSparkComponents(t *testing.T) {
	// With all its jobs, a random graph is nearly one component.
	graph := model.NewRandom(1, 200).Graph()
	jobs := graph.Records(kinds.Employments)
	graph.Apply(model.Edits{Remove: jobs[len(jobs)/5:]})
	want := membersOf(graph, tying)
	for i, kind := range tying {
		require.NotEqual(t, want, membersOf(graph, slices.Delete(slices.Clone(tying), i, i+1)), "no %s joins two components", kind.Name)
	}
	interlock, db := builtInterlock(t), testdb.Embedded(t)
	testdb.Put(t, db.Open(t), graph.Records()...)

	check := func(t *testing.T, export string) {
		out := filepath.Join(t.TempDir(), "components")
		submit(t, "spark/components.py", export, out)
		parts, err := filepath.Glob(filepath.Join(out, "*.parquet"))
		require.NoError(t, err)
		var found []member
		for _, part := range parts {
			members, err := parquet.ReadFile[member](part)
			require.NoError(t, err)
			found = append(found, members...)
		}
		require.ElementsMatch(t, want, found)
	}
	t.Run("files on disk", func(t *testing.T) {
		dir := t.TempDir()
		run(t, interlock, "export", dir, "--store", db.Address, "--format", "parquet")
		check(t, dir)
	})
	t.Run("parts in a bucket", func(t *testing.T) {
		bucket := placetest.S3(t)
		run(t, interlock, "export", bucket, "--store", db.Address, "--format", "parquet", "--part-size", "4KB")
		require.Contains(t, slices.Collect(maps.Keys(placetest.Files(t, bucket))), "people/part-00001.parquet")
		check(t, forHadoop(bucket))
	})
}
