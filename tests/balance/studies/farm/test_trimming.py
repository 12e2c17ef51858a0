import labgames
from balance.studies import farm


def test_the_best_plan_ends_on_no_purchase_that_cannot_pay_back():
    hand = {"base_cost": 200_000, "growth": 1.2, "gain": 0.5}
    mango = {"unlock_cost": 400_000, "value": 2000, "hand": hand}
    best = farm.fastest_finish(labgames.load("farm").replace({"fruits.mango": mango}), 4.5)
    plan = best.plan.assign(added=best.plan.income.diff())
    last = plan[plan.step.isin(["arrow", "hand"])].groupby(["fruit", "step"]).last()
    assert (last.paid / last.added < 1.1 * (best.seconds - last.seconds)).all(), last
    assert abs(farm.replay(best) - best.seconds) < 1 / 4.5
