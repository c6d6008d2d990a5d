import { asList } from "../api/hooks";
import type { Named } from "../api/nodes";
import { useGathered } from "../api/whole";
import { JobAxis, jobColumns } from "../entity/Timeline";
import { SeatsDocument, type JobFragment } from "../generated/graphql";
import { plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { useAddress } from "../ui/useAddress";
import { standing } from "./dates";
import { jobsOf, onBoard } from "./seats";
import { DateField, useDate } from "./useDate";

/** A company's board on a date, and the seats whose record does not say whether they were held then. */
export function Board({ company: { id } }: { company: Named }) {
  const [param, change] = useAddress();
  const { date, problem, when } = useDate();
  const result = useGathered(
    SeatsDocument,
    { ids: [id], filter: onBoard },
    async (signal) => (await jobsOf([id], onBoard, signal)).get(id) ?? [],
  );
  const seats = (wanted: ReturnType<typeof standing>) =>
    asList(result, (all) => (problem ? [] : all.filter((seat) => standing(seat, date) === wanted)));
  const [held, open] = [seats("held"), seats("open")];
  const axis = (jobs: JobFragment[]) => <JobAxis jobs={jobs} naming="person" />;
  const showsOpen = param("unplaced") !== "";
  return (
    <>
      <ListPanel
        title="Board"
        list={held}
        columns={jobColumns}
        empty={
          problem ??
          (result.data?.length
            ? `Of ${plural(result.data.length, "seat")} on record, none is known to be held ${when}. ${earliest(result.data)}`
            : "No job on record here has a board member’s title.")
        }
        controls={
          <>
            <DateField />
            {open.data?.[0] && (
              <p className="caveat">
                {unplaced(open.data, when)}{" "}
                <button aria-expanded={showsOpen} onClick={() => change({ unplaced: showsOpen ? "" : "1" })}>
                  {showsOpen ? "Hide" : "Show"}
                </button>
              </p>
            )}
          </>
        }
      >
        {axis}
      </ListPanel>
      {showsOpen && open.data?.[0] && (
        <ListPanel title="Seats that cannot be placed" list={open} columns={jobColumns} empty="">
          {axis}
        </ListPanel>
      )}
    </>
  );
}

function earliest(seats: JobFragment[]) {
  const [start] = seats.flatMap((seat) => seat.start ?? []).sort();
  return start ? `The earliest recorded start is ${start}.` : "";
}

function unplaced(seats: JobFragment[], when: string) {
  const undated = seats.filter((seat) => !seat.start && !seat.end).length;
  const partly = seats.length - undated;
  const causes = [
    undated && `${plural(undated, "seat has", "seats have")} no dates`,
    partly && `${plural(partly, "seat lacks", "seats lack")} a start or an end`,
  ];
  return `${causes.filter(Boolean).join(" and ")}, and so cannot be placed ${when}.`;
}
