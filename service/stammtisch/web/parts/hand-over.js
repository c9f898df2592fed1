// Giving a seat to its owner, who has lost the key, or to a substitute.

import { required } from "../required.js";
import { linkTo } from "../state/address.js";
import { handingOver } from "../state/changes.js";
import { t } from "../text/language.js";
import { fullNameOf } from "../text/names.js";
import { openSheet } from "../ui/app.js";
import { h } from "../ui/dom.js";
import { showLink } from "./devices.js";

/** @import { Seat } from "openapi" */
/** @import { Session } from "../state/session.js" */

/** @type {(session: Session, seat: Seat) => void} */
export function openHandOver(session, holder) {
  const { view, keys } = session;
  const name = fullNameOf(view, holder.seat);

  /** @type {(label: string, substitute?: string) => import("../ui/dom-types.js").Child} */
  function choice(label, substitute) {
    const handOver = handingOver(session, holder.seat, substitute);
    async function onclick() {
      const seat = required((await handOver()).token);
      showLink(
        substitute ? t("The key for the substitute") : t("The key for {name}", { name }),
        t("Pass it on in private. Whoever opens this link first takes the seat, and the key then changes."),
        linkTo(view.id, { seat, ask: substitute && "name" }),
        { [t("Seat key")]: seat },
      );
    }
    return h("button", { onclick }, label);
  }

  const waits = view.status === "playing" && !(view.seeded && keys.hostToken === session.token);
  const choices = [
    (!holder.bot || session.hasLeft(holder.name)) && choice(t("To {name}, with their points", { name })),
    // The substitute's own page asks for the real name.
    choice(t("To a substitute"), t("Substitute")),
  ];
  openSheet(t("Hand over the seat of {name}", { name }), () => [
    h(
      "p",
      waits
        ? t(
            "Whoever plays this seat now loses it. The new key shows no cards until the next deal, and a bot stands in.",
          )
        : t("Whoever plays this seat now loses it, and the seat waits for the holder of the new key."),
    ),
    h("div.row.buttons", choices),
  ]);
}
