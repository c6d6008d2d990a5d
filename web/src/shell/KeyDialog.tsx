import type { FormEvent } from "react";
import { apiKey } from "../api/transport";
import { Dialog } from "../ui/Dialog";

interface Props {
  refused: boolean;
  /** A form is waiting for the key. */
  unsaved?: boolean;
  onClose: () => void;
}

export function KeyDialog({ refused, unsaved, onClose }: Props) {
  function use(key: string | null) {
    onClose();
    apiKey.set(key);
  }
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    use(String(new FormData(event.currentTarget).get("key")).trim());
  }
  const hasKey = Boolean(apiKey.get());
  return (
    <Dialog title={refused ? "This server needs a key" : "Use an API key"} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {refused && hasKey && (
          <p className="problem" role="alert">
            The server did not accept that key. It may have expired, or been revoked.
          </p>
        )}
        {unsaved && <p>Your unsaved changes are kept, and come back with a new key.</p>}
        <p>
          Whoever runs the server makes one with <code>interlock keys create</code>. It is kept until you close this
          tab.
        </p>
        <label className="field">
          API key or token
          <input
            name="key"
            type="password"
            autoComplete="off"
            required
            pattern="\s*[!-~]+\s*"
            title="A key has no spaces or accents."
          />
        </label>
        <footer className="actions">
          {hasKey && (
            <button type="button" className="danger" onClick={() => use(null)}>
              Forget my key
            </button>
          )}
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary">Continue</button>
        </footer>
      </form>
    </Dialog>
  );
}
