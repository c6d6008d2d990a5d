/** Only a web address becomes a link; any other, such as `javascript:`, stays text. */
export function WebLink({ url, linked, unlinked }: { url: string; linked?: string; unlinked?: string }) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    return (
      <span>
        {unlinked} {url}
      </span>
    );
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {linked} {new URL(url).hostname}
    </a>
  );
}
