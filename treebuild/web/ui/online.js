// Past answers from the web, once the player has asked for them. As in treebuild/reading/online.py,
// a bad reply never replaces a good list.
import { writePast } from "../lib/pastfile.js";
import { localDate } from "../lib/sync_core.js";
import { fill, messageOf, on, show } from "./dom.js";

/** With no headers of ours, since those would need the server's leave. @param {string} url */
async function download(url) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(new Error("it took more than 5 seconds")), 5000);
  /** @type {RequestInit} */
  const options = { cache: "no-cache", credentials: "omit", referrerPolicy: "no-referrer" };
  const reply = await fetch(url, { ...options, signal: stop.signal });
  if (!reply.ok) throw new Error(`it answered with error ${reply.status}`);
  const [reader, decoder] = [reply.body?.getReader(), new TextDecoder()];
  let [text, size] = ["", 0];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    text += decoder.decode(part.value, { stream: true });
    size += part.value.length;
    if (size > 2 ** 24) stop.abort(new Error("the reply is larger than 16 MB"));
    stop.signal.throwIfAborted();
  }
  if (/^text\/html/.test(reply.headers.get("content-type") ?? "") || /^\s*</.test(text))
    throw new Error("the reply is a web page, and no list");
  return text;
}

/** @param {import("./app.js").App} app */
export function mountOnline(app) {
  const url = app.data.historyUrl;
  let [busy, problem] = [false, ""];

  async function refresh() {
    busy = true;
    try {
      const [text, { core }, { game }] = [await download(url), app, app.trees[0]];
      const [found, old] = [text, app.state.fetched].map((each) => core?.past(game, each) ?? []);
      const latest = (list = found) => list.reduce((a, [b]) => (b && b > a ? b : a), "");
      if (!found.length || found.length < 0.9 * old.length || latest(found) < latest(old))
        throw new Error("the reply lacks many answers, or the latest");
      if (app.state.online) app.store.keep({ fetched: writePast(game, found) });
      problem = "";
    } catch (error) {
      const using = app.state.fetched ? "the last good list" : "no list from there";
      problem = ` That failed: ${messageOf(error)}. The page goes on with ${using}.`;
    }
    busy = false;
    app.store.keep({ fetchedOn: localDate() });
    app.render();
  }

  on("online-switch", "click", () => {
    problem = "";
    app.store.step({ online: app.state.online === url ? "" : url, fetchedOn: "" });
  });
  document.addEventListener("visibilitychange", () => app.render());

  return () => {
    const { online, fetchedOn } = app.state;
    show("online", url && app.canSearch);
    if (!url) return;
    // A game keeps the odds that it began with, unless the player asks now.
    const begun = fetchedOn && app.state.games[1]?.rows.length;
    const due = online === url && fetchedOn !== localDate() && !begun;
    if (due && app.core && !busy && !document.hidden) refresh();
    const { host } = new URL(url);
    fill("online-switch", online === url ? "Stop getting past answers" : "Get past answers online");
    const plan = online === url ? `This page connects to ${host}` : `It will connect to ${host}`;
    fill("online-note", busy ? `Connecting to ${host}…` : `${plan}, once a day.${problem}`);
  };
}
