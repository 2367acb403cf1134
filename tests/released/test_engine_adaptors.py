"""Code that expects a refusal to be a sentence, as it was in 1b6708b, still gets one."""

import logging
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from engine import errors
from engine.rules import Rules, Settings
from render.text.refusals import explain

SENTENCE = "The ante cannot be less than 0."


def test_a_refusal_can_still_be_made_from_a_sentence():
    for error in errors.Impossible("No."), errors.Impossible(reason="No."):
        assert error.reason == str(error) == explain(error) == "No."
        assert error == errors.Impossible("No.") != errors.Impossible("Never.")


def test_reason_gives_the_sentence_and_names_its_new_home():
    with pytest.warns(DeprecationWarning, match=r"render\.text\.refusals\.explain"):
        assert errors.NegativeAnte().reason == SENTENCE


@pytest.mark.filterwarnings("ignore:.*has moved to:DeprecationWarning")
def test_the_old_pattern_matches_every_kind():
    match errors.TooManyChips(1000):
        case errors.Impossible(reason):
            assert reason == "No stake or stack can be more than 1,000 chips."
        case _:
            pytest.fail("It did not match.")


@pytest.mark.filterwarnings("error")
def test_printing_logging_and_pickling_give_no_warning(caplog):
    error = errors.NegativeAnte()
    logging.getLogger(__name__).warning("Refused: %s", error, exc_info=error)
    assert str(error) == SENTENCE
    assert f"NegativeAnte: {SENTENCE}" in caplog.text
    assert pickle.loads(pickle.dumps(errors.NoMoreHands(200))) == errors.NoMoreHands(200)


@pytest.mark.parametrize(
    ("flawed", "sound"), [(Rules(ante=-1), Rules()), (Settings(rules=Rules(ante=-1)), Settings())]
)
def test_objection_gives_the_sentence_or_none(flawed, sound):
    with pytest.warns(DeprecationWarning, match="flaw"):
        assert (flawed.objection(), sound.objection()) == (SENTENCE, None)


def test_the_engine_loads_no_words_until_a_sentence_is_asked_for():
    code = "import sys, engine.table; assert 'render' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
