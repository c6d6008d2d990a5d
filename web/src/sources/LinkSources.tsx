import { useState } from "react";
import { createPortal } from "react-dom";
import { useApi } from "../api/hooks";
import {
  InvestmentClaimsDocument,
  JobClaimsDocument,
  PostClaimsDocument,
  StakeClaimsDocument,
} from "../generated/graphql";
import { Dialog } from "../ui/Dialog";
import { Empty, Loaded } from "../ui/States";
import { ClaimList } from "./ClaimList";

const queries = {
  job: JobClaimsDocument,
  stake: StakeClaimsDocument,
  post: PostClaimsDocument,
  investment: InvestmentClaimsDocument,
};

interface Props {
  kind: keyof typeof queries;
  link: { key: string };
  /** Follows "the job", as in "of Pat at Acme". */
  whose: string;
}

/** Opens what each dataset says of a job, a stake, a post or an investment. */
export function LinkSources(props: Props) {
  const [open, setOpen] = useState(false);
  const title = `Sources of the ${props.kind} ${props.whose}`;
  return (
    <>
      <button aria-label={title} onClick={() => setOpen(true)}>
        Sources
      </button>
      {open &&
        createPortal(
          <Dialog title={title} onClose={() => setOpen(false)}>
            <LinkClaims {...props} />
            <footer className="actions">
              <button onClick={() => setOpen(false)}>Close</button>
            </footer>
          </Dialog>,
          document.body,
        )}
    </>
  );
}

function LinkClaims({ kind, link: { key } }: Props) {
  return (
    <Loaded result={useApi(queries[kind], { key })}>
      {({ link }) =>
        link ? <ClaimList claims={link.claims} recordKey={key} /> : <Empty>This {kind} has been deleted.</Empty>
      }
    </Loaded>
  );
}
