import { useAddress } from "../ui/useAddress";

interface Props {
  /** Its parameter in the address. */
  name: string;
  label: string;
}

/** A tick that is `usually` on is in the address only when it is off. */
export function useTick(name: string, usually = false) {
  const [param] = useAddress();
  return usually ? param(name) !== "no" : param(name) !== "";
}

export function TickFilter({ name, label, usually = false }: Props & { usually?: boolean }) {
  const [, change] = useAddress();
  const unusual = usually ? "no" : "yes";
  return (
    <label className="tick">
      <input
        type="checkbox"
        checked={useTick(name, usually)}
        onChange={(event) => change({ [name]: event.target.checked === usually ? "" : unusual, grown: "" })}
      />
      {label}
    </label>
  );
}

export function SelectFilter({ name, label, options }: Props & { options: Record<string, string> }) {
  const [param, change] = useAddress();
  return (
    <label className="field">
      {label}
      <select value={param(name)} onChange={(event) => change({ [name]: event.target.value })}>
        <option value="">Any</option>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The option that an address names, if it is one. */
export function optionOf<Value extends string>(options: Record<Value, unknown>, value: string) {
  const isOption = (value: string): value is Value => Object.hasOwn(options, value);
  return isOption(value) ? value : undefined;
}
