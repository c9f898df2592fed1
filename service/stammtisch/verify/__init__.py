"""Checks a finished game from outside, with nothing but the public API. docs/fairness.md says what that shows."""

from collections.abc import Sequence

from stammtisch.rules.chance import commitment_to
from stammtisch.verify import entropy
from stammtisch.verify.faults import CannotVerify, Difference
from stammtisch.verify.fetching import Source
from stammtisch.verify.replay import Replay


def verify(source: Source, commitment: str | None = None, noted_entropy: Sequence[str] = ()) -> list[str]:
    """What was found to hold, line by line. Raises the first `Difference`, or `CannotVerify`."""
    fairness = source.fairness()
    if commitment is not None and commitment != fairness.commitment:
        raise Difference(f"The commitment differs: you noted {commitment}, but the service has {fairness.commitment}.")
    if fairness.secret is None:
        raise CannotVerify(
            f"The game is not finished, so its secret is not out yet. Note its commitment: {fairness.commitment}"
        )
    if (hashed := commitment_to(bytes.fromhex(fairness.secret))) != fairness.commitment:
        raise Difference(f"The secret differs: its SHA-256 is {hashed}, but the commitment is {fairness.commitment}.")
    others = entropy.others_than(noted_entropy, fairness.entropy)

    summary = source.summary()
    record, log = source.record(), source.events(summary.last_event_id)
    replay = Replay(summary, record, fairness, log)
    replay.run()
    replay.check_the_players(source.standings)
    entropy.check_senders(fairness.entropy, log)
    return [
        f"The secret fits the commitment {fairness.commitment}.",
        *(
            []
            if commitment
            else ["That is the service's word today. Give --commitment to hold it to one noted earlier."]
        ),
        *entropy.findings(fairness.entropy, others),
        *replay.findings(),
    ]
