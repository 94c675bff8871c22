// Talking to the desk's server. Every failure becomes an Error in plain words.

/**
 * What the server may answer to a form. Every member is optional.
 * @typedef {object} Reply
 * @property {string} [go] An address to move to.
 * @property {string} [message] To show for a moment; after the move, if there is one.
 * @property {string} [undo] The number of the change that the message is about.
 * @property {string} [undo_at] Where to ask for it to be undone, if not at the class's `undo`.
 * @property {string} [question] The address of the question that an undo has reopened.
 * @property {string} [merged] What is stored, if the text sent was joined to another tab's.
 * @property {string} [html] For the form's `.outcome`, drawn from a template by the server.
 * @property {string} [download] The address of a file to save.
 */

/** The desk is closed, or has been started again with a new key. */
export class Unreachable extends Error {}

/**
 * @param {string} address
 * @param {FormData} [body] Makes it a POST.
 */
export async function ask(address, body) {
  const limit = Number(document.body.dataset.uploadLimit);
  const values = [...(body?.values() ?? [])];
  const files = values.filter((value) => value instanceof File);
  if (files.reduce((size, file) => size + file.size, 0) > limit) {
    throw new Error(
      `The desk takes at most ${limit / 2 ** 20} MB at a time. Add the work in parts.`,
    );
  }
  // The server's library cannot read a form with no fields.
  body?.set("from", "desk");
  // A small form is let finish even if the teacher leaves the page. Browsers allow it 64 kB.
  const keepalive = files.length === 0 && values.length < 20 && values.join().length < 15_000;
  const response = await fetch(address, body && { method: "POST", body, keepalive }).catch(() => {
    throw new Unreachable(
      files.length > 0
        ? "The files could not be sent. Choose them again, and check that the desk is still running."
        : "The desk did not answer, so nothing was saved. Start it again, and open the address that it prints.",
    );
  });
  if (!response.ok) {
    throw new (response.status === 403 ? Unreachable : Error)(await response.text());
  }
  return response;
}
