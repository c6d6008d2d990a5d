import { useId, useState } from "react";
import { useAddress } from "../ui/useAddress";
import { dateProblem, isDay } from "./dates";

const inWords = (date: string) => `${isDay(date) ? "on" : "in"} ${date}`;

/** The date in the address, which is empty for today. Nothing may be shown for one that has a `problem`. */
export function useDate() {
  const [param] = useAddress();
  const date = param("on");
  return { date, problem: dateProblem(date), when: date ? inWords(date) : "today" };
}

/** A sound date enters the address on Enter, or when the focus leaves. */
export function DateField() {
  const [, change] = useAddress();
  const { date } = useDate();
  const [typed, setTyped] = useState<{ text: string; over: string; problem?: string }>();
  const { text, problem } = typed?.over === date ? typed : { text: date, problem: undefined };
  const noteId = useId();
  function apply() {
    if (text === date) return;
    const problem = dateProblem(text.trim());
    setTyped(problem ? { text, over: date, problem } : undefined);
    if (!problem) change({ on: text.trim() });
  }
  return (
    <div className="on-date">
      <label className="field">
        On the date
        <input
          placeholder="Today"
          value={text}
          aria-invalid={problem !== undefined}
          aria-describedby={noteId}
          onChange={(event) => setTyped({ text: event.target.value, over: date })}
          onBlur={apply}
          onKeyDown={(event) => event.key === "Enter" && apply()}
        />
      </label>
      <small id={noteId} role={problem && "alert"}>
        {problem ? `${problem} The list is still for ${date || "today"}.` : "2019, 2019-04 or 2019-04-30"}
      </small>
    </div>
  );
}
