from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.services.documents.dates import day_numbers, iso_date, puts_day_first


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-21", "2024/3/21", "20240321", "2024.03.21 09:30", "2024年3月21日 星期四"),
        *("21/03/2024", "3/21/24", "21.03.2024", "21 mars 2024", "March 21st, 2024", "21-Mar-24"),
        *("Thu, 21 Mar 2024 09:30:00 GMT", "45372", "２０２４年３月２１日", "2024-03-21T00:00:00"),
    ],
)
def test_one_day_in_many_forms(written):
    assert iso_date(written) == "2024-03-21"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *(("1er août 2023", "2023-08-01"), ("14 juillet 1789", "1789-07-14"), ("2024", "2024")),
        *(("2024年3月", "2024-03"), ("2024-03-21 09:30", "2024-03-21T09:30:00")),
        *(("March 2024", "2024-03"), ("févr. 2024", "2024-02"), ("spring 2024", None)),
        *(("05/05/2024", "2024-05-05"), ("01/02/2024", None), ("2024-02-30", None), ("soon", None)),
    ],
)
def test_other_dates(written, read):
    assert iso_date(written) == read


def test_a_column_tells_the_order_unless_it_contradicts_itself():
    assert puts_day_first(["01/02/2024", "25/02/2024"]) is True
    assert puts_day_first(["01/02/2024", "02/25/2024"]) is False
    assert puts_day_first(["25/02/2024", "02/25/2024"]) is None


def test_a_period_runs_to_its_last_day():
    assert day_numbers("2024-02")[1] == date(2024, 2, 29).toordinal()
    assert day_numbers("2023") == (date(2023, 1, 1).toordinal(), date(2023, 12, 31).toordinal())


@given(st.dates(date(1000, 1, 1)), st.booleans())
def test_any_day_is_read_back_when_the_order_is_known(day, day_first):
    assert iso_date(f"{day:%d/%m/%Y}" if day_first else f"{day:%m/%d/%Y}", day_first) == str(day)


@given(st.text("0123456789-/.年月 T:mar", max_size=12) | st.text())
def test_what_is_read_is_stable_and_has_a_day(written):
    if read := iso_date(written):
        assert iso_date(read) == read
        assert day_numbers(read)[0] > 0
