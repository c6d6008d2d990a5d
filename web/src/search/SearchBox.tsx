import { useLocation, useNavigate } from "react-router";
import { address, addressOf } from "../api/nodes";
import { useAddress } from "../ui/useAddress";
import { adIdIn } from "./hits";
import { Typeahead } from "./Typeahead";

export function SearchBox() {
  const navigate = useNavigate();
  const location = useLocation();
  const [param] = useAddress();
  function search(text: string) {
    const adId = adIdIn(text);
    if (adId) navigate("/ad-id", { state: adId });
    else navigate(address("/search", { q: text }));
  }
  return (
    <div role="search">
      <Typeahead
        key={location.key}
        label="Search"
        placeholder="A name, a question or an ad ID"
        initial={param("q")}
        onPick={(node) => navigate(addressOf(node))}
        onEnter={search}
      />
    </div>
  );
}
