export async function wrapUp(recipient) {
  // Stop the worker.
  await SendMessage({ type: "shutdown_request", recipient, content: "Done" });
}
