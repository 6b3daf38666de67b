from newsroom import standing
from newsroom.actions.base import require_admin, require_editor
from newsroom.errors import Conflict
from newsroom.models import Article, NewsroomPolicy, User, writing


def set_policy(user: User, *, strict: bool, boilerplate: str, standing_facts: str, version: int) -> None:
    """Editors keep the lists; an admin chooses the policy. Every unreleased article is checked again."""
    require_editor(user)
    with writing():
        policy = NewsroomPolicy.current()
        if strict != policy.strict:
            require_admin(user)
        if version != policy.version:
            raise Conflict("Somebody else changed the policy while you were editing it.")
        changed = NewsroomPolicy(policy.pk, strict, boilerplate, standing_facts, version + 1)
        if changed.record == policy.record:
            return
        changed.save()
        lists = {"strict": strict, "boilerplate": boilerplate, "standing_facts": standing_facts}
        standing.record(user, "policy", "Changed the newsroom's policy.", **lists)  # type: ignore[arg-type]
        unreleased = Article.objects.exclude(state=Article.State.RELEASED)
        standing.recheck_all(unreleased, user, "The newsroom's policy changed")
