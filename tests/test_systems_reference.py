from tests.systems_reference import PAGE, reference


def test_the_page_of_systems_is_the_real_library():
    assert PAGE.read_text("utf-8") == reference(), "Run: python -m tests.systems_reference"
