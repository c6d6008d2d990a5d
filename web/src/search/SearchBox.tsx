import { useNavigate } from "react-router";
import { addressOf } from "../api/nodes";
import { useVisit } from "../ui/useVisit";
import { Typeahead } from "./Typeahead";
import { useSearch } from "./useSearch";

export function SearchBox() {
  const navigate = useNavigate();
  const visit = useVisit();
  const { text, search } = useSearch();
  return (
    <div role="search">
      <Typeahead
        key={visit}
        label="Search"
        placeholder="A name, a question or an ad ID"
        initial={text}
        onPick={(node) => navigate(addressOf(node))}
        onEnter={search}
      />
    </div>
  );
}
