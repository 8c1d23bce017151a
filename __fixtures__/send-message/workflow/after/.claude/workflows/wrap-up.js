export async function wrapUp(recipient) {
  // Stop the worker.
  await SendMessage({ to: recipient, message: { type: "shutdown_request", reason: "Done" } });
}
