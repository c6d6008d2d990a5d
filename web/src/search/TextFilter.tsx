import { useEffect, useId, useState } from "react";
import { useAddress } from "../ui/useAddress";
import { whyPrivate } from "./privacy";

/** Text that enters the address on Enter, or when the focus leaves, unless it is private. */
export function TextFilter({ name, label }: { name: string; label: string }) {
  const id = useId();
  const [param, change] = useAddress();
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [param(name)]);
  const refusal = whyPrivate(typed ?? "");
  function apply() {
    if (typed !== undefined && typed.trim() !== param(name) && !refusal) change({ [name]: typed.trim() });
  }
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        placeholder="Any"
        autoComplete="off"
        aria-invalid={Boolean(refusal)}
        value={typed ?? param(name)}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={apply}
        onKeyDown={(event) => event.key === "Enter" && apply()}
      />
      {refusal && (
        <span className="fault" role="alert">
          {refusal}
        </span>
      )}
    </div>
  );
}
