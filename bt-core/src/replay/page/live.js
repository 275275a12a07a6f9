// Asks the program that serves this page for what is new, and keeps asking when it is gone.

const POLL_MILLIS = 150;
const RETRY_MILLIS = 1000;
const PATIENCE_MILLIS = 15_000;
/** The page starts over from the program's own history once it holds this much, and twice what it began with. */
const MOST_CHARACTERS = 32e6;

/**
 * @param {import("./recording.js").Recording} recording
 * @param {(connection: "connected" | "lost" | "restarted") => void} onAnswer
 */
export async function followLive(recording, onAnswer) {
  const run = recording.header.liveRun;
  let [held, heldAtFirst] = [0, 0];
  for (;;) {
    const isFull = held > Math.max(MOST_CHARACTERS, 2 * heldAtFirst);
    const text = await fetch(`ticks${isFull ? "" : `?since=${recording.last}`}`, {
      signal: AbortSignal.timeout(PATIENCE_MILLIS),
    })
      .then((reply) => (reply.ok ? reply.text() : null))
      .catch(() => null);
    /** @type {import("./recording.js").RecordingData | null} */
    const data = text === null ? null : JSON.parse(text);
    const isNews = text !== null && data?.[0].liveRun === run;
    if (isNews && data) {
      const frames = recording.frames.ticks.length;
      recording.add(data);
      if (data[0].initial) [held, heldAtFirst] = [text.length, text.length];
      else if (recording.frames.ticks.length > frames) held += text.length;
    }
    onAnswer(isNews ? "connected" : data ? "restarted" : "lost");
    await new Promise((resume) => setTimeout(resume, isNews ? POLL_MILLIS : RETRY_MILLIS));
  }
}
