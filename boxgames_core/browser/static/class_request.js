// A request that makes a class or takes a seat in one.

const REQUEST_PATIENCE = 8000; // ms

// The server's JSON. It has `error` with the reason if that is a refusal, and is null without an answer.
export async function posted(address, data) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), REQUEST_PATIENCE);
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  try {
    const reply = await fetch(address, { ...options, signal: stop.signal });
    const answer = await reply.json();
    return reply.ok || answer.error ? answer : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
