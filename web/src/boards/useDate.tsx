import { useId, useState } from "react";
import { useAddress } from "../ui/useAddress";
import { dateProblem, isDay } from "./dates";

/** The date in the address, which is empty for today. Nothing may be shown for one that has a `problem`. */
export function useDate() {
  const [param] = useAddress();
  const date = param("on");
  return { date, problem: date ? dateProblem(date) : undefined, when: date ? inWords(date) : "today" };
}

const inWords = (date: string) => `${isDay(date) ? "on" : "in"} ${date}`;

export function DateField() {
  const [, change] = useAddress();
  const { date, problem } = useDate();
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  const text = typed?.over === date ? typed.text : date;
  const problemId = useId();
  function apply() {
    setTyped(undefined);
    if (text.trim() !== date) change({ on: text.trim() });
  }
  return (
    <div className="on-date">
      <label className="field">
        On the date
        <input
          placeholder="Today"
          value={text}
          aria-invalid={problem !== undefined}
          aria-describedby={problemId}
          onChange={(event) => setTyped({ text: event.target.value, over: date })}
          onBlur={apply}
          onKeyDown={(event) => event.key === "Enter" && apply()}
        />
      </label>
      <small id={problemId}>2019, 2019-04 or 2019-04-30</small>
    </div>
  );
}
