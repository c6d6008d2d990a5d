import { createContext, useContext, useEffect, useState, type ReactNode } from "react";
import { useCaller } from "../api/caller";
import { fieldsOf, type Subject } from "./forms";
import { RecordDialog } from "./RecordDialog";
import { ownPart, type Work } from "./sheet";

export interface Task {
  subject: Subject;
  /** What would be lost. */
  work?: Work;
  /** Some of the work did not outlast a reload. */
  withheld?: boolean;
  /** Left out, a new node's page opens. */
  onAdded?: (id: string) => unknown;
}

const draftName = "interlock.draft";

/** Unsaved work lasts as long as the tab, but for contact details and ad IDs, which are never stored. */
function keep(task?: Task) {
  const work = task?.work && ownPart(fieldsOf(task.subject, []), task.work);
  const withheld = Object.keys(task?.work?.draft ?? {}).some((name) => !work || !(name in work.draft));
  sessionStorage.removeItem(draftName);
  try {
    if (work) sessionStorage.setItem(draftName, JSON.stringify({ subject: task.subject, work, withheld }));
  } catch {
    // A text too long for the storage is still guarded by the question before a reload.
  }
}

const kept = (): Task | undefined => JSON.parse(sessionStorage.getItem(draftName) ?? "null") ?? undefined;

/** The one form that can be open. It is held above the pages, so that it outlasts its page and the key. */
export function useTask() {
  const [task, setTask] = useState(kept);
  const unsaved = task?.work !== undefined;
  useEffect(() => keep(task), [task]);
  useEffect(() => {
    if (!unsaved) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [unsaved]);
  return [task, setTask] as const;
}

type TaskState = ReturnType<typeof useTask>;

const Opener = createContext<(task: Task) => void>(() => {});
export const useOpenForm = () => useContext(Opener);

export function Editor({ state, children }: { state: TaskState; children: ReactNode }) {
  const [task, setTask] = state;
  const caller = useCaller().data;
  const canWrite = caller?.scopes.includes("write");
  return (
    <Opener.Provider value={setTask}>
      {caller && !canWrite && <KeptNotice state={state} />}
      {children}
      {task && caller && canWrite && (
        <RecordDialog
          task={task}
          caller={caller}
          onWork={(work) => setTask((task) => task && { ...task, work })}
          onClose={() => setTask(undefined)}
        />
      )}
    </Opener.Provider>
  );
}

export function KeptNotice({ state: [task, setTask] }: { state: TaskState }) {
  return (
    task?.work && (
      <p className="note" role="status">
        Your unsaved changes are kept. They come back when you enter a key that may write.{" "}
        <button onClick={() => setTask(undefined)}>Discard them</button>
      </p>
    )
  );
}
