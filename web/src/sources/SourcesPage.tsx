import { Link } from "react-router";
import { asList, useApi, usePages } from "../api/hooks";
import { address } from "../api/nodes";
import {
  DatasetsDocument,
  DatasetSizesDocument,
  ImportsDocument,
  type DatasetRowFragment,
  type ImportRowFragment,
} from "../generated/graphql";
import { SelectFilter } from "../search/Switches";
import { count, day } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Problem } from "../ui/States";
import type { Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { WebLink } from "../ui/WebLink";
import { datasetLabel, moment, ownDataset } from "./words";

const outcome = ({ undone, finished }: ImportRowFragment) =>
  undone ? "Undone" : finished ? "Finished" : "Running, or cut off";

const datasetColumns = (records: (name: string) => number | undefined): Column<DatasetRowFragment>[] => [
  {
    name: "Dataset",
    value: (row) => row.name,
    cell: ({ name, url }) => (
      <>
        <Link className="node" to={address("/sources", { dataset: name })} preventScrollReset>
          {datasetLabel(name)}
        </Link>
        {url && (
          <small className="under">
            <WebLink url={url} />
          </small>
        )}
        {name === ownDataset && <small className="under">“default”: edits, and imports that name no dataset</small>}
      </>
    ),
  },
  { name: "Address", value: (row) => row.url, fileOnly: true },
  {
    name: "Last import",
    value: (row) => row.lastImport?.started,
    cell: ({ lastImport: last }) =>
      last && `${day(last.started)}${last.finished && !last.undone ? "" : ` (${outcome(last).toLowerCase()})`}`,
  },
  { name: "Records", value: (row) => records(row.name), cell: (row) => count(records(row.name)) ?? "…", numeric: true },
  { name: "Rank", value: (row) => row.rank, numeric: true },
];

const tally = (name: string, field: "created" | "updated" | "removed" | "rejected"): Column<ImportRowFragment> => ({
  name,
  value: (row) => row[field],
  cell: (row) => count(row[field]),
  numeric: true,
});

const importColumns: Column<ImportRowFragment>[] = [
  {
    name: "Dataset",
    value: (row) => row.dataset.name,
    cell: (row) => <b className="node">{datasetLabel(row.dataset.name)}</b>,
  },
  { name: "Import", value: (row) => row.key },
  { name: "Started", value: (row) => row.started, cell: (row) => moment(row.started) },
  { name: "Finished", value: (row) => row.finished, fileOnly: true },
  { name: "Outcome", value: outcome },
  tally("Added", "created"),
  tally("Changed", "updated"),
  tally("Removed", "removed"),
  tally("Rejected", "rejected"),
];

export function SourcesPage() {
  const datasets = asList(useApi(DatasetsDocument, {}), (data) => data.datasets);
  // Counting passes over the whole graph, so nothing waits for it.
  const sizes = useApi(DatasetSizesDocument, {});
  return (
    <>
      <Heading
        kicker="Sources"
        title="Where do the facts come from?"
        lede="Each dataset says what it knows. Where two differ, a record shows the one that ranks higher."
      />
      <ListPanel
        title="Datasets"
        list={datasets}
        columns={datasetColumns((name) => sizes.data?.datasets.find((each) => each.name === name)?.records)}
        figure={() => <Problem error={sizes.error} retry={sizes.retry} />}
        empty="No dataset is on record."
      />
      {datasets.data && <Imports names={datasets.data.map((each) => each.name)} />}
    </>
  );
}

function Imports({ names }: { names: string[] }) {
  const [param] = useAddress();
  const dataset = param("dataset") || undefined;
  const list = usePages(ImportsDocument, { dataset, first: 20 }, (data) => data.imports);
  return (
    <ListPanel
      title="Imports"
      list={list}
      columns={importColumns}
      controls={
        <SelectFilter
          name="dataset"
          label="Dataset"
          options={Object.fromEntries([...names, dataset ?? ownDataset].map((name) => [name, datasetLabel(name)]))}
        />
      }
      empty={dataset ? "No import has changed this dataset." : "No import has changed anything yet."}
    />
  );
}
