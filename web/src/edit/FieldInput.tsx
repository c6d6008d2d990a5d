import { Picker } from "../search/Picker";
import type { Field } from "./fields";

export function FieldInput({
  field,
  value,
  onChange,
}: {
  field: Field;
  value: string;
  onChange: (value: string) => void;
}) {
  const { label, kind, hint, required, wide, rows = 3 } = field;
  if (kind === "company" || kind === "person")
    return (
      <div className="wide">
        <Picker label={label} id={value} types={[kind === "company" ? "COMPANY" : "PERSON"]} onChange={onChange} />
      </div>
    );
  const shared = {
    value,
    required,
    "aria-label": label,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  function control() {
    switch (kind) {
      case "flag":
        return (
          <select {...shared}>
            <option value="">Unknown</option>
            <option value="true">Yes</option>
            <option value="false">No</option>
          </select>
        );
      case "list":
      case "prose":
        return <textarea {...shared} placeholder={hint} rows={rows} />;
      default:
        return <input {...shared} placeholder={hint} type={kind} step="any" />;
    }
  }
  return (
    <label className={wide ? "field wide" : "field"}>
      {label}
      {control()}
    </label>
  );
}
