"""A council's run as JSON values."""

from typing import Any

from engine.council.run import Answer, Round, Run, Status


def council_body(run: Run) -> dict[str, Any]:
    standing, plan = run.standing, run.plan
    return {
        "question": plan.question,
        "models": plan.models,
        "dropped_models": [model for model in plan.models if model not in run.members],
        "settings": plan.rules.model_dump(),
        "votes_needed": plan.threshold,
        "answers": [_answer(answer, run) for answer in run.ranked()],
        "rounds": list(map(_round, run.rounds)),
        **{name: getattr(standing, name) for name in ("completeness", "feasibility", "nothing_to_verify", "unseen")},
        "share_verified": len(run.verified) / max(len(run.answers), 1),
        "stopped_by": run.ending,
        "calls": len(run.rounds),
        "tokens": run.tokens,
        "dollars": run.dollars,
        "warnings": run.notes,
    }


def _answer(answer: Answer, run: Run) -> dict[str, Any]:
    status, claim = run.status(answer), answer.claim
    return {
        "text": answer.text,
        "votes": len(answer.votes),
        "verified": status is Status.VERIFIED,
        "status": status,
        "voters": list(answer.votes),
        "refusers": [model for model in answer.refusals if model not in answer.votes],
        "found_in_round": answer.votes[answer.finder],
        "other_wordings": answer.other_wordings,
        "claim": claim.text if claim else None,
        **{name: getattr(claim, name, None) for name in ("verdict", "reason", "explanation")},
        **{name: getattr(claim, name, ()) for name in ("citations", "evidence")},
    }


def _round(round: Round) -> dict[str, Any]:
    return {
        **{name: getattr(round.draw, name) for name in ("model", "direction", "direction_chance", "model_chance")},
        **{name: getattr(round, name) for name in ("returned", "new", "repeats", "effective", "weight")},
        **{name: getattr(round.call, name) for name in ("error", "prompt", "reply", "tokens", "dollars")},
        **{name: getattr(round.standing, name) for name in ("weights", "completeness", "feasibility", "unseen")},
    }
