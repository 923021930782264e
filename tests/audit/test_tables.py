import pytest

from engine.audit.tables import look_up
from engine.documents import read_text
from engine.matching.tables import tables_of
from tests.support.library import audit, cite, repair

TRIAL = """We randomised adults to aspirin or placebo, and followed them for a year.

Table 1. Outcomes at one year

| Group | Patients | Mortality (%) | Major bleeding, n (%) |
|---|---|---|---|
| Aspirin | 412 | 12.4 | 15 (3.6) |
| Placebo | 409 | 18.9 | 7 (1.7) |
"""
ACCOUNTS = "| | 2022 | 2023 |\n|---|---|---|\n| Revenue ($ million) | 145 | 171 |\n| Employees | 950 | 1,020 |"
CHINESE = """本研究比较了两种方案。

| 组别 | 例数 | 有效率（%） |
|---|---|---|
| 治疗组 | 60 | 93.3 |
| 对照组 | 58 | 75.9 |
"""
SOURCES = [TRIAL, ACCOUNTS, CHINESE]
RIGHT = [
    "Mortality was 12.4% in the aspirin group [1].",
    "In the placebo group, 18.9% of patients died [1].",
    "Aspirin reduced mortality from 18.9% to 12.4% [1].",
    "Major bleeding occurred in 3.6% of patients on aspirin [1].",
    "Revenue was $145 million in 2022 [2].",
    "治疗组的有效率为93.3%[3]。",
]
WRONG = [
    "Mortality was 18.9% with aspirin and 12.4% with placebo [1].",
    "Major bleeding occurred in 15% of patients on aspirin [1].",
    "Nausea affected 12.4% of patients on aspirin [1].",
    "Aspirin cut mortality by 12.4% [1].",
    "Mortality was 12.4% in the warfarin group [1].",
    "Revenue was $145 million in 2023 [2].",
    "对照组的有效率为93.3%[3]。",
]


def test_a_cell_backs_its_own_figure_and_no_other(real_models):
    claims = audit("\n\n".join(RIGHT + WRONG), SOURCES, real_models).claims
    assert [claim.text for claim in claims if claim.verdict.passes] == RIGHT
    assert claims[0].evidence[0].text == "| Aspirin | 412 | 12.4 | 15 (3.6) |"


def test_a_figure_from_the_next_row_is_contradicted_and_repaired(real_models):
    draft = "Mortality was 18.9% in the aspirin group [1]."
    [claim] = audit(draft, SOURCES, real_models).claims
    assert (claim.verdict, claim.reason) == ("contradicted", "number") and "“Aspirin” as 12.4" in claim.explanation
    assert repair(draft, SOURCES, real_models).text == RIGHT[0]


def test_citing_finds_a_figure_that_only_a_table_has(real_models):
    assert cite("Revenue was $171 million in 2023.", SOURCES, real_models).claims[0].citations == ("2",)


@pytest.mark.parametrize("claim", ["Aspirin cut mortality by 34%.", "Mortality was 34% lower with aspirin."])
def test_a_change_is_not_held_against_a_rate(claim):
    assert look_up(claim, tables_of("1", read_text(TRIAL))) is None
