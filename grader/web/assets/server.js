// Talking to the desk's server. Every failure becomes an Error in plain words.

/**
 * What the server may answer to a form. Every member is optional.
 * @typedef {object} Reply
 * @property {string} [go] An address to move to.
 * @property {string} [message] To show for a moment.
 * @property {string} [undo] The batch of decisions that the message is about.
 * @property {string} [html] For the form's `.outcome`, drawn from a template by the server.
 * @property {string} [download] The address of a file to save.
 */

/**
 * @param {string} address
 * @param {FormData} [body] Makes it a POST.
 */
export async function ask(address, body) {
  const limit = Number(document.body.dataset.uploadLimit);
  const files = [...(body?.values() ?? [])].filter((value) => value instanceof File);
  if (files.reduce((size, file) => size + file.size, 0) > limit) {
    throw new Error(
      `The desk takes at most ${limit / 2 ** 20} MB at a time. Give a larger class to “grader mark”.`,
    );
  }
  // The server's library cannot read a form with no fields.
  body?.set("from", "desk");
  // A small form is let finish even if the teacher leaves the page.
  const keepalive = files.length === 0 && [...(body?.keys() ?? [])].length < 10;
  const response = await fetch(address, body && { method: "POST", body, keepalive }).catch(() => {
    throw new Error(
      files.length > 0
        ? "The files could not be sent. Choose them again, and check that “grader serve” is still running."
        : "The desk did not answer, so nothing was saved. Start “grader serve” again, and open the address that it prints.",
    );
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}
