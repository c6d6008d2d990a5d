import type { FormEvent } from "react";
import { apiKey } from "../api/transport";
import { Dialog } from "../ui/Dialog";

// Reloading drops everything that the previous key was allowed to see.
function use(event: FormEvent<HTMLFormElement>) {
  event.preventDefault();
  apiKey.set(String(new FormData(event.currentTarget).get("key")).trim());
  location.reload();
}

function forget() {
  apiKey.forget();
  location.reload();
}

export function KeyDialog({ refused, onClose }: { refused: boolean; onClose: () => void }) {
  const hasKey = Boolean(apiKey.get());
  return (
    <Dialog title={refused ? "This server needs a key" : "Use an API key"} onClose={onClose}>
      <form className="stack" onSubmit={use}>
        {refused && hasKey && (
          <p className="problem" role="alert">
            The server did not accept that key.
          </p>
        )}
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
            <button type="button" className="danger" onClick={forget}>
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
