import { useLocation, useNavigate, type NavigateOptions } from "react-router";
import { address } from "../api/nodes";
import { useAddress } from "../ui/useAddress";
import { holdsAdId } from "./adIds";
import { whyPrivate } from "./privacy";

/** What was searched for. Private text travels in the history's state, and all other in the address. */
export function useSearch() {
  const navigate = useNavigate();
  const { state } = useLocation();
  const [param] = useAddress();
  function search(text: string, options?: NavigateOptions) {
    if (whyPrivate(text)) navigate(holdsAdId(text) ? "/ad-id" : "/search", { ...options, state: text });
    else navigate(address("/search", { q: text }), options);
  }
  return {
    text: param("q") || (typeof state === "string" ? state : ""),
    /** An address that was made elsewhere holds private text. */
    exposed: Boolean(whyPrivate(param("q"))),
    search,
  };
}
