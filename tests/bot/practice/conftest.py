import pytest

from tests.bot.practice.toy import ToyBot


@pytest.fixture
def bot_type():
    return ToyBot
