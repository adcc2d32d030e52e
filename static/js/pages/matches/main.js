/** The ways to a match's page: its id at /match, or its code at /join. */

import { errorText, get, isTransient } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { leaveFor } from "../../old/feedback.js";
import { matchAddress, matchPath } from "../../lib/matches.js";
import { t } from "../../lib/messages.js";
import { setTitle } from "../../lib/operator.js";
import { loadCatalogue } from "../../table/rulebook.js";
import { queryValue } from "../../old/choice.js";
import { messagePage, startPage } from "../../old/page.js";
import { codeForm, matchWithCode } from "./joining.js";
import { matchPage } from "./match.js";

/** @import {Page} from "../../old/page.js" */

function codePage(code = "", problem = "") {
  setTitle(t("Join a match"));
  const content = [problem && el("p", { class: "notice error", role: "alert" }, problem), codeForm(code)];
  return messagePage(t("Join a match"), t("Type the code that your host shows. No sign-up is needed."), ...content);
}

/** @type {Page["open"]} */
async function open(player, signal) {
  const [id, code] = [queryValue("id"), queryValue("code")?.trim()];
  if (id) {
    const [match, presets] = await Promise.all([get(matchPath(id)), loadCatalogue()]);
    return matchPage(match, player, presets, signal);
  }
  if (location.pathname !== "/join") {
    await leaveFor("/matches", { replace: true });
    return [];
  }
  if (!code) return codePage();
  try {
    const [match, presets] = await Promise.all([matchWithCode(code), loadCatalogue()]);
    history.replaceState(null, "", matchAddress(match.id));
    return matchPage(match, player, presets, signal);
  } catch (error) {
    if (isTransient(error)) throw error;
    return codePage(code, errorText(error));
  }
}

startPage(open, { title: t("No match to show"), label: t("Go to the matches") });
