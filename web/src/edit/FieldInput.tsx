import { useId, type ReactNode } from "react";
import { Picker } from "../search/Picker";
import { pickerValue, typedIn, type Field } from "./fields";

interface Props {
  field: Field;
  value: string;
  fault?: string;
  onChange: (value: string) => void;
  /** Shown under the field. */
  children?: ReactNode;
}

export function FieldInput({ field, value, fault, onChange, children }: Props) {
  const faultId = useId();
  const { label, picks, options, shape, hint, required, rows = 3 } = field;
  const typed = typedIn(value);
  const shared = {
    value,
    required,
    "aria-label": label,
    "aria-invalid": Boolean(fault),
    "aria-describedby": fault && faultId,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div className={field.wide ? "entry wide" : "entry"}>
      {picks ? (
        <Picker
          label={label}
          id={typed ? "" : value}
          typed={typed}
          types={picks}
          problem={fault}
          onChange={(id, text) => onChange(pickerValue(id, text))}
        />
      ) : (
        <label className="field">
          {label}
          {options ? (
            <select {...shared}>
              {Object.entries(options).map(([option, name]) => (
                <option key={option} value={option}>
                  {name}
                </option>
              ))}
            </select>
          ) : shape ? (
            <textarea {...shared} placeholder={hint} rows={rows} />
          ) : (
            <input {...shared} placeholder={hint} autoComplete="off" />
          )}
          {fault && (
            <span id={faultId} className="fault" role="alert">
              {fault}
            </span>
          )}
        </label>
      )}
      {children}
    </div>
  );
}
