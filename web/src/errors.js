/** What was thrown, for people to read. @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
