"""Checks a finished game from outside, with nothing but the public API. docs/fairness.md says what that shows."""

from collections.abc import Iterable

from stammtisch.rules.chance import commitment_to, key_with, shuffle_with
from stammtisch.verify.faults import CannotVerify, Difference, shown
from stammtisch.verify.fetching import Source
from stammtisch.verify.replay import Replay


def verify(source: Source, commitment: str | None = None, entropy: Iterable[str] = ()) -> list[str]:
    """What was found to hold, line by line. Raises the first `Difference`, or `CannotVerify`."""
    fairness = source.fairness()
    if commitment is not None and commitment != fairness.commitment:
        raise Difference(f"The commitment differs: you noted {commitment}, but the service has {fairness.commitment}.")
    if fairness.secret is None:
        raise CannotVerify(
            f"The game is not finished, so its secret is not out yet. Note its commitment: {fairness.commitment}"
        )
    secret = bytes.fromhex(fairness.secret)
    if (hashed := commitment_to(secret)) != fairness.commitment:
        raise Difference(f"The secret differs: its SHA-256 is {hashed}, but the commitment is {fairness.commitment}.")
    for text in entropy:
        if text not in fairness.entropy:
            raise Difference(f"The entropy differs: {shown(text)} is not among the game's {shown(fairness.entropy)}.")

    summary = source.summary()
    replay = Replay(summary, source.record(), shuffle_with(key_with(secret, fairness.entropy)))
    replay.run(source.events(summary.last_event_id))
    return [
        f"The secret fits the commitment {fairness.commitment}.",
        *(
            []
            if commitment
            else ["That is the service's word today. Give --commitment to hold it to one noted earlier."]
        ),
        f"The players' entropy: {shown(fairness.entropy) if fairness.entropy else 'none'}.",
        *replay.findings(),
    ]
